// The library, in IndexedDB. Summaries are stored apart, so that listing reads no game.
// What the browser refuses to store stays in memory, and can still be opened and exported.

import { resultOf, transactions } from "./indexed.js";

/** @import {Entry, GameRecord, Summary} from "../model/game.js" */

/** @typedef {Omit<GameRecord, "scoresheet" | "session"> & {score: GameRecord["scoresheet"], sitting?: GameRecord["session"]}} StoredRecord */

/** @type {(record: GameRecord) => StoredRecord} the stored format has names of its own for two fields */
export const toStored = ({ scoresheet, session, ...rest }) => ({ ...rest, score: scoresheet, sitting: session });

/** @type {(stored: StoredRecord) => GameRecord} */
export const fromStored = ({ score, sitting, ...rest }) => ({ ...rest, scoresheet: score, session: sitting });

const transact = transactions("alea", ["records", "summaries"]);
const gamesInOneReading = 200;

/** @type {Map<string, Entry>} */
const unstored = new Map();

export const storage = {
  /** Whether there are games that a reload would lose. */
  get refuses() {
    return unstored.size > 0;
  },
};

let hasAsked = false;

/** Asks the browser, once, never to clear the library by itself. An insecure page cannot ask. */
export function askToPersist() {
  if (!hasAsked) navigator.storage?.persist().catch(() => {}); // the library tells of a refusal
  hasAsked = true;
}

export const isPersistent = async () => Boolean(await navigator.storage?.persisted().catch(() => false));

/** @returns {Promise<Summary[]>} the latest first */
export async function listSummaries() {
  /** @type {Summary[]} */
  const stored = await transact("readonly", (_, summaries) => resultOf(summaries.getAll())).catch(() => []);
  return [
    ...stored.filter(({ id }) => !unstored.has(id)),
    ...[...unstored.values()].map(({ summary }) => summary),
  ].sort((a, b) => b.updated - a.updated);
}

/** @type {(ids: string[]) => Promise<Entry[]>} those that exist */
export async function getEntries(ids) {
  const entries = [];
  for (let first = 0; first < ids.length; first += gamesInOneReading)
    entries.push(...(await readEntries(ids.slice(first, first + gamesInOneReading))));
  return entries;
}

/** @type {(ids: string[]) => Promise<Entry[]>} */
async function readEntries(ids) {
  const stored = await transact("readonly", (records, summaries) =>
    Promise.all(ids.map((id) => Promise.all([records, summaries].map((store) => resultOf(store.get(id)))))),
  ).catch(() => []);
  return ids.flatMap((id, i) => {
    const [record, summary] = stored[i] ?? [];
    return unstored.get(id) ?? (record ? { record: fromStored(record), summary } : []);
  });
}

/**
 * Stores an entry, unless another tab has stored its game since the revision that it comes from.
 * @param {Entry} entry
 * @param {string} writer
 * @returns {Promise<{revision: number, newer?: GameRecord, isRefused?: boolean}>}
 */
export async function putEntry(entry, writer) {
  const { record, summary } = entry;
  try {
    const outcome = await transact("readwrite", async (records, summaries) => {
      const stored = await resultOf(records.get(record.id));
      const storedRevision = Number(stored?.revision) || 0;
      if (stored && storedRevision !== record.revision && stored.writer !== writer)
        return { revision: storedRevision, newer: fromStored(stored) };
      const revision = Math.max(storedRevision, record.revision) + 1;
      records.put(toStored({ ...record, revision, writer }));
      summaries.put(summary);
      return { revision };
    });
    unstored.delete(record.id);
    return outcome;
  } catch {
    unstored.set(record.id, entry);
    return { revision: record.revision, isRefused: true };
  }
}

/** @param {Entry[]} entries of games that the library does not have */
export async function addEntries(entries) {
  await transact("readwrite", async (records, summaries) => {
    for (const { record, summary } of entries) {
      records.add(toStored(record)).onerror = (event) => event.preventDefault(); // another tab has stored it meanwhile, and that stands
      summaries.add(summary).onerror = (event) => event.preventDefault();
    }
  }).catch(() => entries.forEach((entry) => unstored.set(entry.record.id, entry)));
}

/** @param {string[]} ids */
export async function removeEntries(ids) {
  const wereUnstored = ids.filter((id) => unstored.delete(id)).length === ids.length;
  await transact("readwrite", async (...stores) =>
    stores.forEach((store) => ids.forEach((id) => store.delete(id))),
  ).catch((error) => {
    if (!wereUnstored) throw error;
  });
}
