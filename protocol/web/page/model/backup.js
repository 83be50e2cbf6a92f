// The library as a PGN file: what a tag adds to each game, and what becomes of a file's games in a library.

import { newRecord, recordVersion, tagOf, withId, withTags } from "./game.js";
import { bareTree, covers } from "./merge.js";
import { repair } from "./repair.js";
import { sides } from "./words.js";

/** @import {Entry, GameRecord, Sitting, Summary} from "./game.js" */
/** @import {Score} from "../types.js" */

/** It holds, as an address's query does, what a record has beside its score. */
const recordTag = "AleaRecord";

/** @type {(record: GameRecord) => Score} */
export function backupOf({ id, kind, created, sitting, score }) {
  const fields = new URLSearchParams({ version: String(recordVersion), id, kind, created: String(created) });
  if (sitting) {
    const { people, level, seed, dice, paused, clock } = sitting;
    const times = clock && { white: Math.ceil(clock.white), black: Math.ceil(clock.black), increment: clock.increment };
    for (const [name, value] of Object.entries({ people: people.join(" "), level, seed, dice, paused, ...times }))
      fields.set(name, String(value));
  }
  return { ...score, tags: withTags(score.tags, { [recordTag]: String(fields) }) };
}

/** @type {(score: Score) => number[]} the milliseconds at the start and for each turn, or none */
const timeControlOf = ({ tags }) =>
  tagOf(tags, "TimeControl")
    .match(/^(\d+)(?:\+(\d+))?$/)
    ?.slice(1)
    .map((seconds) => 1000 * Number(seconds ?? 0)) ?? [];

/** @type {(record: GameRecord, sitting: Sitting) => GameRecord} PGN has no time for a player's first steps, and Undo needs one */
function withSitting(record, sitting) {
  const { score } = record;
  const [base] = timeControlOf(score);
  const notes = { ...score.notes };
  for (let count = 0; sitting.clock && count <= score.steps.length; count++) {
    const [white, black] = (notes[count]?.clock ?? [-1, -1]).map((left, i) =>
      left >= 0 ? left : (base ?? sitting.clock?.[sides[i]]),
    );
    notes[count] = { ...notes[count], clock: [white, black] };
  }
  return { ...record, sitting, score: { ...score, notes } };
}

/**
 * Makes a record of a file's game, with a new id.
 * @param {Score} score
 * @param {string} result
 * @returns {{record: GameRecord, formerId?: string}} the id is the one that it had where it was exported
 */
export function restore(score, result) {
  const fields = Object.fromEntries(new URLSearchParams(tagOf(score.tags, recordTag)));
  const [created, level, seed, white, black, increment] = [
    "created",
    "level",
    "seed",
    "white",
    "black",
    "increment",
  ].map((name) => Number(fields[name]));
  // Bare moves are an analysis to go on with.
  const isGame = fields.kind
    ? fields.kind === "game"
    : result || ["White", "Black", "Date"].some((name) => tagOf(score.tags, name));
  const { sitting, ...record } = repair({
    ...newRecord({ ...score, tags: withTags(score.tags, { [recordTag]: "" }) }, isGame ? "game" : "analysis"),
    created,
    sitting: isGame &&
      "people" in fields && {
        people: fields.people.split(" "),
        level,
        seed,
        dice: fields.dice,
        paused: fields.paused === "true",
        clock: { white, black, increment },
      },
  });
  return { record: sitting ? withSitting(record, sitting) : record, formerId: fields.id?.match(/^[\w-]{1,80}$/)?.[0] };
}

/**
 * Lets a game go on whose file did not say how it was being played. Its tags tell the engine's sides and the clocks.
 * @param {GameRecord} record
 * @param {string} engine its name
 * @param {string} dice
 */
export function seated(record, engine, dice) {
  const { score } = record;
  const [base, increment] = timeControlOf(score);
  const [white, black] = (score.notes?.[score.steps.length]?.clock ?? [-1, -1]).map((left) =>
    left >= 0 ? left : base,
  );
  const levels = sides
    .map((side) => tagOf(score.tags, side))
    .map((name) => name.match(/, level (\d+)$/)?.[1] ?? (name === engine ? "20" : ""));
  const clock = white > 0 && black > 0 ? { white, black, increment } : undefined;
  const { sitting } = repair({
    ...record,
    sitting: { people: sides.filter((_, i) => !levels[i]), level: Number(levels.find(Boolean)), dice, clock },
  });
  return sitting ? withSitting(record, sitting) : record;
}

/** @type {(summary: Summary) => string} alike for two copies of a game, and for few others */
export const headline = ({ title, white, black, name, result, turns }) =>
  JSON.stringify([title, white, black, name, result, turns]);

/** @type {(tags: Score["tags"]) => Record<string, string>} */
const knownTags = (tags = []) => Object.fromEntries(tags.filter((tag) => tagOf([tag], tag[0])));

/** @type {(entry: Entry, starts: Map<string, string>) => string} */
function identity(
  {
    record: {
      score: { variant, fen, tags, steps },
    },
    summary,
  },
  starts,
) {
  return JSON.stringify([
    variant,
    fen || starts.get(variant),
    Object.entries(knownTags(tags)).sort(),
    steps,
    summary.result,
  ]);
}

/** @type {(entry: Entry, other: Entry) => boolean} whether it has all that the other has */
const includes = (entry, other) =>
  ["", entry.summary.result].includes(other.summary.result) &&
  covers(bareTree(entry.record.score), bareTree(other.record.score));

/** @type {(entry: Entry, other: Entry) => boolean} */
const continues = (entry, other) =>
  includes(entry, other) && other.record.score.steps.every((step, i) => step === entry.record.score.steps[i]);

/** @type {(own: Entry, later: Entry) => Entry} the names that it has been given in the library stay */
function caughtUp({ record: own, summary: { title, white, black } }, { record, summary }) {
  const tags = withTags(record.score.tags, { Event: title, White: white, Black: black });
  const { id, revision, created, reviewed } = own;
  return {
    record: {
      ...record,
      id,
      revision,
      created,
      reviewed,
      sitting: record.sitting ?? own.sitting,
      score: { ...record.score, tags },
    },
    summary: { ...summary, id, title, white, black },
  };
}

/**
 * A game of a file.
 * @typedef {object} Arrival
 * @property {Entry} entry
 * @property {string} [formerId]
 * @property {string} textId follows from its text, and so is the same whenever the file is read
 */

/**
 * Says what to store of a file, so that the library gets all that it lacks and nothing twice.
 * A game that has changed in both places is kept in both forms.
 * @param {Arrival[]} arrivals
 * @param {Entry[]} library at least the games that have one of their ids or headlines
 * @param {Map<string, string>} starts the start position of each of those games' rules
 * @returns {{added: Entry[], renewed: Entry[]}}
 */
export function planImport(arrivals, library, starts) {
  const stored = new Set(library.map(({ record }) => record.id));
  const present = new Map(library.map((entry) => [entry.record.id, entry]));
  const named = new Set(arrivals.flatMap(({ formerId, textId }) => [formerId, textId]));
  /** @type {Map<string, string[]>} the ids of the games that can be told only by their tags and steps */
  const unnamed = new Map();
  for (const entry of library.filter(({ record }) => !named.has(record.id))) {
    const key = identity(entry, starts);
    if (!unnamed.has(key)) unnamed.set(key, []);
    unnamed.get(key)?.push(entry.record.id);
  }
  /** @type {Map<string, Entry>} */
  const changed = new Map();
  for (const { entry, formerId, textId } of arrivals) {
    const id =
      [textId, formerId].find((each) => each && present.has(each)) ?? unnamed.get(identity(entry, starts))?.pop();
    const own = present.get(id ?? "");
    if (own && includes(own, entry)) continue;
    const isLater = own && own.record.version <= recordVersion && continues(entry, own);
    if (!isLater && id === textId) continue; // the file is as it was, and the change is the library's
    const next = isLater ? caughtUp(own, entry) : withId(entry, (!own && formerId) || textId);
    for (const map of [present, changed]) map.set(next.record.id, next);
  }
  const all = [...changed.values()];
  return {
    added: all.filter(({ record }) => !stored.has(record.id)),
    renewed: all.filter(({ record }) => stored.has(record.id)),
  };
}
