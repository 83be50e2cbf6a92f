// The library as a PGN file: what a tag adds to each game, and what becomes of a file's games in a library.

import { newRecord, recordVersion, tagOf, withId, withTags } from "./game.js";
import { bareTree, covers } from "./merge.js";
import { repair } from "./repair.js";
import { sides } from "./words.js";

/** @import {Entry, GameRecord, Session, Summary} from "./game.js" */
/** @import {Scoresheet} from "../types.js" */

/** It holds, as an address's query does, what a record has beside its scoresheet. */
const recordTag = "AleaRecord";

/** @type {(record: GameRecord) => Scoresheet} */
export function backupOf({ id, kind, created, session, scoresheet }) {
  const fields = new URLSearchParams({ version: String(recordVersion), id, kind, created: String(created) });
  if (session) {
    const { people, level, seed, dice, paused, clock } = session;
    const times = clock && { white: Math.ceil(clock.white), black: Math.ceil(clock.black), increment: clock.increment };
    for (const [name, value] of Object.entries({ people: people.join(" "), level, seed, dice, paused, ...times }))
      fields.set(name, String(value));
  }
  return { ...scoresheet, tags: withTags(scoresheet.tags, { [recordTag]: String(fields) }) };
}

/** @type {(scoresheet: Scoresheet) => number[]} the milliseconds at the start and for each turn, or none */
const timeControlOf = ({ tags }) =>
  tagOf(tags, "TimeControl")
    .match(/^(\d+)(?:\+(\d+))?$/)
    ?.slice(1)
    .map((seconds) => 1000 * Number(seconds ?? 0)) ?? [];

/** @type {(record: GameRecord, session: Session) => GameRecord} PGN has no time for a player's first steps, and Undo needs one */
function withSession(record, session) {
  const { scoresheet } = record;
  const [base] = timeControlOf(scoresheet);
  const notes = { ...scoresheet.notes };
  for (let count = 0; session.clock && count <= scoresheet.steps.length; count++) {
    const [white, black] = (notes[count]?.clock ?? [-1, -1]).map((left, i) =>
      left >= 0 ? left : (base ?? session.clock?.[sides[i]]),
    );
    notes[count] = { ...notes[count], clock: [white, black] };
  }
  return { ...record, session, scoresheet: { ...scoresheet, notes } };
}

/**
 * Makes a record of a file's game, with a new id.
 * @param {Scoresheet} scoresheet
 * @param {string} result
 * @returns {{record: GameRecord, formerId?: string}} the id is the one that it had where it was exported
 */
export function restore(scoresheet, result) {
  const fields = Object.fromEntries(new URLSearchParams(tagOf(scoresheet.tags, recordTag)));
  /** @param {string} name */
  const number = (name) => Number(fields[name]);
  // Bare moves are an analysis to go on with.
  const isGame = fields.kind
    ? fields.kind === "game"
    : result || ["White", "Black", "Date"].some((name) => tagOf(scoresheet.tags, name));
  const { session, ...record } = repair({
    ...newRecord({ ...scoresheet, tags: withTags(scoresheet.tags, { [recordTag]: "" }) }, isGame ? "game" : "analysis"),
    created: number("created"),
    session: isGame &&
      "people" in fields && {
        people: fields.people.split(" "),
        level: number("level"),
        seed: number("seed"),
        dice: fields.dice,
        paused: fields.paused === "true",
        clock: { white: number("white"), black: number("black"), increment: number("increment") },
      },
  });
  return { record: session ? withSession(record, session) : record, formerId: fields.id?.match(/^[\w-]{1,80}$/)?.[0] };
}

/**
 * Lets a game go on whose file did not say how it was being played. Its tags tell the engine's sides and the clocks.
 * @param {GameRecord} record
 * @param {string} engine its name
 * @param {string} dice
 */
export function withSessionFromTags(record, engine, dice) {
  const { scoresheet } = record;
  const [base, increment] = timeControlOf(scoresheet);
  const [white, black] = (scoresheet.notes?.[scoresheet.steps.length]?.clock ?? [-1, -1]).map((left) =>
    left >= 0 ? left : base,
  );
  const levels = sides
    .map((side) => tagOf(scoresheet.tags, side))
    .map((name) => name.match(/, level (\d+)$/)?.[1] ?? (name === engine ? "20" : ""));
  const clock = white > 0 && black > 0 ? { white, black, increment } : undefined;
  const { session } = repair({
    ...record,
    session: { people: sides.filter((_, i) => !levels[i]), level: Number(levels.find(Boolean)), dice, clock },
  });
  return session ? withSession(record, session) : record;
}

/** @type {(summary: Summary) => string} alike for two copies of a game, and for few others */
export const headline = ({ title, white, black, name, result, turns }) =>
  JSON.stringify([title, white, black, name, result, turns]);

/** @type {(tags: Scoresheet["tags"]) => Record<string, string>} */
const knownTags = (tags = []) => Object.fromEntries(tags.filter((tag) => tagOf([tag], tag[0])));

/** @type {(entry: Entry, starts: Map<string, string>) => string} */
function identity({ record, summary }, starts) {
  const { variant, fen, tags, steps } = record.scoresheet;
  const known = Object.entries(knownTags(tags)).sort();
  return JSON.stringify([variant, fen || starts.get(variant), known, steps, summary.result]);
}

/** @type {(entry: Entry, other: Entry) => boolean} whether it has all that the other has */
const includes = (entry, other) =>
  ["", entry.summary.result].includes(other.summary.result) &&
  covers(bareTree(entry.record.scoresheet), bareTree(other.record.scoresheet));

/** @type {(entry: Entry, other: Entry) => boolean} */
const continues = (entry, other) =>
  includes(entry, other) && other.record.scoresheet.steps.every((step, i) => step === entry.record.scoresheet.steps[i]);

/** @type {(own: Entry, later: Entry) => Entry} the names that it has been given in the library stay */
function caughtUp({ record: own, summary: { title, white, black } }, { record, summary }) {
  const tags = withTags(record.scoresheet.tags, { Event: title, White: white, Black: black });
  const { id, revision, created, reviewed } = own;
  return {
    record: {
      ...record,
      id,
      revision,
      created,
      reviewed,
      session: record.session ?? own.session,
      scoresheet: { ...record.scoresheet, tags },
    },
    summary: { ...summary, id, title, white, black },
  };
}

/**
 * A game of a file.
 * @typedef {object} ImportedGame
 * @property {Entry} entry
 * @property {string} [formerId]
 * @property {string} textId follows from its text, and so is the same whenever the file is read
 */

/**
 * Says what to store of a file, so that the library gets all that it lacks and nothing twice.
 * A game that has changed in both places is kept in both forms.
 * @param {ImportedGame[]} imported
 * @param {Entry[]} library at least the games that have one of their ids or headlines
 * @param {Map<string, string>} starts the start position of each of those games' rules
 * @returns {{added: Entry[], renewed: Entry[]}}
 */
export function planImport(imported, library, starts) {
  const stored = new Set(library.map(({ record }) => record.id));
  const present = new Map(library.map((entry) => [entry.record.id, entry]));
  const named = new Set(imported.flatMap(({ formerId, textId }) => [formerId, textId]));
  /** @type {Map<string, string[]>} the ids of the games that can be told only by their tags and steps */
  const unnamed = new Map();
  for (const entry of library.filter(({ record }) => !named.has(record.id))) {
    const key = identity(entry, starts);
    if (!unnamed.has(key)) unnamed.set(key, []);
    unnamed.get(key)?.push(entry.record.id);
  }
  /** @type {Map<string, Entry>} */
  const changed = new Map();
  for (const { entry, formerId, textId } of imported) {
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
