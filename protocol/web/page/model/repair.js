// Making the most of a stored record that is damaged: what has the wrong form is left out.

import { recordVersion } from "./game.js";

/** @import {GameRecord, Session} from "./game.js" */
/** @import {Line, Notes, Reviewed} from "../types.js" */

/** @type {(value: unknown) => any[]} */
const list = (value) => (Array.isArray(value) ? value : []);

/** @type {(value: unknown) => string} */
const text = (value) => (typeof value === "string" ? value : "");

/** @type {<T>(object: any, mend: (value: any) => T) => Record<number, T>} */
const byCount = (object, mend) =>
  Object.fromEntries(
    Object.entries(object ?? {})
      .filter(([key]) => /^\d{1,6}$/.test(key))
      .map(([key, value]) => [key, mend(value)]),
  );

/** @type {Record<string, (value: any) => boolean>} */
const soundNotes = {
  glyphs: (value) => Array.isArray(value) && value.every(Number.isInteger),
  ev: Number.isFinite,
  depth: Number.isInteger,
  emt: Number.isFinite,
  assumed: (value) => value === true,
  after: (value) => typeof value === "string",
  undone: (value) => value === true,
  clock: (value) => list(value).length === 2 && value.every(Number.isFinite),
  outcome: (value) => ["1-0", "0-1", "1/2-1/2"].includes(value?.result),
};

/** @type {(notes: any) => Notes} */
const repairNotes = (notes) =>
  Object.fromEntries(
    Object.entries(soundNotes).flatMap(([key, isSound]) => (isSound(notes?.[key]) ? [[key, notes[key]]] : [])),
  );

/** @type {(line: any) => Line} */
const repairLine = (line) => ({
  steps: list(line?.steps).map(text),
  comments: byCount(line?.comments, text),
  notes: byCount(line?.notes, repairNotes),
  branches: byCount(line?.branches, (lines) => list(lines).map(repairLine)),
});

/** @type {(session: any) => Session} */
function repairSession({ people, level, seed, dice, clock, paused, driver }) {
  return {
    people: list(people).filter((side) => side === "white" || side === "black"),
    level: Number.isInteger(level) && level >= 0 && level <= 20 ? level : 8,
    seed: Number.isInteger(seed) && seed >= 0 && seed < 2 ** 31 ? seed : 0,
    dice: ["click", "typed"].includes(dice) ? dice : "auto",
    clock: [clock?.white, clock?.black, clock?.increment].every(Number.isFinite) ? { ...clock } : undefined,
    paused: Boolean(paused),
    driver: text(driver),
  };
}

/** @type {(reviewed: any) => reviewed is Reviewed} */
function isReviewed(reviewed) {
  const { turns, white, black } = reviewed?.review ?? {};
  return (
    Boolean(white && black) &&
    Array.isArray(turns) &&
    turns.every((turn) => Array.isArray(turn?.steps)) &&
    Array.isArray(reviewed.turning_points) &&
    reviewed.turning_points.every((/** @type {number} */ i) => turns[i])
  );
}

/** @type {(record: any) => GameRecord} */
export function repair({ version, id, revision, writer, created, kind, scoresheet, session, reviewed }) {
  const tags = list(scoresheet?.tags)
    .map((tag) => /** @type {[string, string]} */ ([text(tag?.[0]), text(tag?.[1])]))
    .filter(([name]) => name);
  return {
    version: Math.max(Number(version) || 0, recordVersion), // a later one must not pass for today's
    id,
    revision: Number(revision) || 0,
    writer: text(writer),
    created: Number(created) || Date.now(),
    kind: kind === "analysis" ? kind : "game",
    scoresheet: {
      variant: text(scoresheet?.variant),
      fen: text(scoresheet?.fen),
      tags,
      result: text(scoresheet?.result),
      ...repairLine(scoresheet),
    },
    session: session ? repairSession(session) : undefined,
    reviewed: isReviewed(reviewed) ? reviewed : undefined,
  };
}
