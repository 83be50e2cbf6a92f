// Changing the library, and taking games in and out of it as PGN.

import * as api from "../engine/api.js";
import { Refusal } from "../engine/failures.js";
import { backupOf, headline, planImport, restore } from "../model/backup.js";
import { newId, summarise, tagOf, withId, withTags } from "../model/game.js";
import { repair } from "../model/repair.js";
import { counted, joined, sentence } from "../model/words.js";
import { addEntries, getEntries, listSummaries, putEntry, removeEntries } from "../store/database.js";
import { refresh, report, save, stored, thisTab } from "../store/sync.js";
import { stopClock } from "./clock.js";
import { opening, showEmptyBoard, showNew } from "./games.js";
import { notify } from "./notices.js";
import { changed, state } from "./state.js";

/** @import {ImportedGame} from "../model/backup.js" */
/** @import {Entry} from "../model/game.js" */
/** @import {Loaded} from "../types.js" */

/** As base 64, this is within the server's limit on an import. */
const largestFile = 48_000_000;
const gamesInOneExport = 200;

/** @type {(id: string, names: Record<string, string>) => Promise<void>} by their tags */
export async function rename(id, names) {
  if (id === state.game.id) {
    state.game.tags = withTags(state.game.tags, names);
    save(state.game);
    return changed();
  }
  await stored();
  const [entry] = await getEntries([id]);
  if (!entry) return;
  const record = repair(entry.record);
  record.scoresheet.tags = withTags(record.scoresheet.tags, names);
  const [title, white, black] = ["Event", "White", "Black"].map((tag) => tagOf(record.scoresheet.tags, tag));
  const { newer } = await putEntry({ record, summary: { ...entry.summary, title, white, black } }, thisTab);
  if (newer) await rename(id, names);
  else report([id]);
}

/** @type {Entry[]} all that Undo brings back, while its notice stands */
let deleted = [];

/** @type {(ids: string[], isFirst: boolean) => Promise<void>} */
export async function deleteGames(ids, isFirst) {
  stopClock();
  if (ids.includes(state.game.id)) await opening.start((signal) => showEmptyBoard(state.mode, signal));
  await stored();
  deleted = [...(isFirst ? [] : deleted), ...(await getEntries(ids))];
  await removeEntries(ids);
  report(ids);
  notify("deleted", {
    text: `Deleted ${counted(deleted.length, "game")}.`,
    action: { label: "Undo", run: () => add(deleted) },
  });
}

/** @param {Entry[]} entries */
async function add(entries) {
  await addEntries(entries);
  report(entries.map(({ record }) => record.id));
}

/** @type {(file: Blob) => Promise<string>} the server gets the bytes, since it knows more encodings than one */
const base64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Refusal("the file cannot be read"));
    reader.readAsDataURL(new Blob([file]));
  });

/** @type {(file: Blob, variant: string) => Promise<Loaded[]>} the variant is that of games which name none */
export async function readGames(file, variant) {
  if (file.size > largestFile)
    throw new Refusal(`the page reads files of up to ${largestFile / 1e6} MB; alea review reads any size`);
  /** @type {Loaded[]} */
  const all = [];
  const request = { variant, file: await base64(file) };
  await api.call("import", request, undefined, ({ games }) => all.push(.../** @type {Loaded[]} */ (games)));
  return all;
}

/** @type {(found: Loaded[]) => string} what to say of games whose rules the text does not name */
function assumption(found) {
  const assumed = found.filter(({ variant_assumed }) => variant_assumed);
  if (assumed.length === 0) return "";
  return found.length === 1
    ? `The text does not name its game, so it was read as ${assumed[0].name}.`
    : `Where the text names no game it was read as ${assumed[0].name}: ${counted(assumed.length, "game")}.`;
}

/** @param {Loaded} loaded */
export async function openLoaded(loaded) {
  const { game, result = "", warnings = [] } = loaded;
  if (game) await showNew(restore(game, result).record, "analyse");
  const text = joined(
    warnings.length > 0 && `Loaded, with ${counted(warnings.length, "warning")}.`,
    assumption([loaded]),
  );
  if (text) notify("game", { text, details: warnings.map(sentence) });
}

/** @type {(found: Loaded[]) => ImportedGame[]} */
function importedGamesOf(found) {
  const now = Date.now();
  /** @type {Map<string, number>} a file may have two games that are alike */
  const seen = new Map();
  return found.flatMap(({ game, name = "", result = "", turns = 0, digest = "" }, i) => {
    if (!game) return [];
    const { record, formerId } = restore(game, result);
    seen.set(digest, (seen.get(digest) ?? 0) + 1);
    // The library lists the latest first, and these in the order of their file.
    const summary = { ...summarise(record, { name, result, turns }), updated: now - i / found.length };
    return { entry: { record, summary }, formerId, textId: `${digest}-${seen.get(digest)}` };
  });
}

/** @type {(imported: ImportedGame[]) => Promise<Entry[]>} the games of the library that some may be copies of */
async function possibleCopies(imported) {
  await stored();
  const clues = new Set(imported.flatMap(({ entry, formerId, textId }) => [formerId, textId, headline(entry.summary)]));
  const ids = (await listSummaries())
    .filter((summary) => clues.has(summary.id) || clues.has(headline(summary)))
    .map(({ id }) => id);
  return (await getEntries(ids)).map(({ record, summary }) => ({ record: repair(record), summary }));
}

/** @type {(entries: Entry[]) => Promise<Map<string, string>>} the start positions that their records leave out */
async function startsOf(entries) {
  const starts = new Map();
  for (const { variant, fen } of entries.map(({ record }) => record.scoresheet)) {
    if (fen || starts.has(variant)) continue;
    const rules = await api.call("rules", { variant }).catch(() => undefined);
    starts.set(variant, rules?.start ?? "");
  }
  return starts;
}

/** @param {Entry[]} entries take the place of those in the library. One that another tab has just changed is added beside it. */
async function replace(entries) {
  for (const entry of entries) {
    if ((await putEntry(entry, thisTab)).newer) await add([withId(entry, newId())]);
  }
  report(entries.map(({ record }) => record.id));
  refresh(state.game);
}

/** @param {Loaded[]} found */
export async function importGames(found) {
  const imported = importedGamesOf(found);
  const library = await possibleCopies(imported);
  const { added, renewed } = planImport(imported, library, await startsOf(library));
  await add(added);
  await replace(renewed);
  const undo = async () => {
    await replace(library.filter(({ record }) => renewed.some((entry) => entry.record.id === record.id)));
    const ids = added.map(({ record }) => record.id);
    if (ids.length > 0) await deleteGames(ids, true);
  };
  const [known, unread] = [imported.length - added.length - renewed.length, found.length - imported.length];
  const faults = [...found.flatMap(({ error }) => error ?? []), ...found.flatMap(({ warnings }) => warnings ?? [])];
  notify("imported", {
    text: joined(
      `Imported ${counted(added.length, "game")}.`,
      renewed.length > 0 && `Brought ${counted(renewed.length, "game")} up to date.`,
      known > 0 && `The library had ${counted(known, "game")} already.`,
      unread > 0 && `${unread} could not be read.`,
      added.length > 0 && assumption(found),
    ),
    details: faults.map(sentence),
    action: known < imported.length ? { label: "Undo", run: undo } : undefined,
  });
}

/** @type {(ids: string[]) => Promise<string[]>} the parts of one PGN file */
export async function exportGames(ids) {
  await stored();
  const parts = [];
  let damaged = 0;
  for (let first = 0; first < ids.length; first += gamesInOneExport) {
    const entries = await getEntries(ids.slice(first, first + gamesInOneExport));
    const answer = await api.call("export", { games: entries.map(({ record }) => backupOf(repair(record))) });
    parts.push(answer.pgn);
    damaged += answer.damaged;
  }
  if (damaged > 0)
    notify("exported", {
      text: `The file has ${counted(damaged, "damaged game")} only as far as the steps are legal.`,
      isError: true,
    });
  return parts;
}
