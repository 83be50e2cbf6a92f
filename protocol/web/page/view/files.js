// Loading, saving and linking.

import { enter, scoresheetAt } from "../control/games.js";
import { importGames, openLoaded, readGames } from "../control/library.js";
import { explain, notifyFailure } from "../control/notices.js";
import { state } from "../control/state.js";
import * as api from "../engine/api.js";
import { Refusal } from "../engine/failures.js";
import { tagOf } from "../model/game.js";
import { toHash } from "../model/link.js";
import { counted, resultText, sentence } from "../model/words.js";
import { ask, close } from "./dialog.js";
import { button, field, find, html, onClick, part, put } from "./dom.js";
import { offerGames } from "./rules.js";

/** @import {Loaded, Review} from "../types.js" */

const dialog = "load-dialog";
const listedGames = 500;
const [variant, pasted, picker] = [
  field(dialog, "variant"),
  field(dialog, "text"),
  find("load-file", HTMLInputElement),
];

/** Load takes the file, unless text has been typed since it was picked. */
let isFileLast = false;
let isImporting = false;
/** Whoever has chosen the game need not be told that it was taken. */
let isVariantChosen = false;
let readings = 0;

/** @param {boolean} importing whether all games go to the library, and none is opened */
export function askForFile(importing) {
  offerGames(variant, state.game.rules);
  [isImporting, isFileLast, isVariantChosen, picker.value] = [importing, false, false, ""];
  put("load-title", importing ? "Import games" : "Load a game or a position");
  put("load", importing ? "Import" : "Load");
  for (const id of ["load-error", "load-status", "load-games"]) put(id);
  void ask(dialog).then(() => readings++);
}

/** @param {() => Promise<void>} action */
function finish(action) {
  close(dialog);
  pasted.value = "";
  action().catch(notifyFailure);
}

/** @type {(loaded: Loaded) => HTMLElement} */
function listed(loaded) {
  const { game, name, turns = 0, result, error = "" } = loaded;
  if (!game) return html("li", { class: "error" }, sentence(error));
  const title = [
    `${tagOf(game.tags, "White") || "White"} – ${tagOf(game.tags, "Black") || "Black"}`,
    name,
    counted(turns, "turn"),
    resultText(result ?? ""),
  ];
  return html(
    "li",
    {},
    button({}, () => finish(() => openLoaded(loaded)), title.filter(Boolean).join(", ")),
  );
}

/** @param {Loaded[]} found */
function take(found) {
  const games = found.filter(({ game }) => game).length;
  if (games === 0) throw new Refusal(found[0].error ?? "");
  if (isImporting) return finish(() => importGames(found));
  if (found.length === 1) return finish(() => openLoaded(found[0]));
  const importAll = () => finish(() => importGames(found).then(() => enter("library")));
  put(
    "load-status",
    found.length > listedGames ? `Pick one of the first ${listedGames}, or ` : "Pick one, or ",
    button({ id: "load-all" }, importAll, `add ${counted(games, "game")} to the library`),
  );
  put("load-games", ...found.slice(0, listedGames).map(listed));
}

async function load() {
  const reading = ++readings;
  for (const id of ["load-error", "load-games"]) put(id);
  put("load-status", "Reading…");
  try {
    const found = await readGames((isFileLast && picker.files?.[0]) || new Blob([pasted.value]), variant.value);
    if (reading === readings)
      take(isVariantChosen ? found.map((loaded) => ({ ...loaded, variant_assumed: false })) : found);
  } catch (error) {
    if (reading !== readings) return;
    put("load-status");
    put("load-error", explain(error));
  }
}

onClick("load", load);
variant.addEventListener("change", () => (isVariantChosen = true));
pasted.addEventListener("input", () => (isFileLast = false));
picker.addEventListener("change", () => {
  isFileLast = Boolean(picker.files?.length);
  if (isFileLast) void load();
});

/** @type {(parts: string[], name: string, type?: string) => void} */
export function download(parts, name, type = "application/x-chess-pgn") {
  const href = URL.createObjectURL(new Blob(parts, { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Review} [review] to write into the game */
export function saveGame(review) {
  api
    .call("save", { game: state.game.scoresheet, review })
    .then(({ pgn }) => download([pgn], "alea.pgn"), notifyFailure);
}

export function showLink() {
  const { cursor } = state;
  const link = find("link", HTMLInputElement);
  link.value = location.origin + location.pathname + toHash(scoresheetAt(cursor));
  find("fen", HTMLInputElement).value = cursor.position.fen;
  // Only a secure page has a clipboard. On another the link is selected, to copy by hand.
  part("copy-link").hidden = !navigator.clipboard;
  void ask("link-dialog");
  link.select();
}

onClick("copy-link", () =>
  navigator.clipboard
    .writeText(find("link", HTMLInputElement).value)
    .catch(() => notifyFailure(new Refusal("the browser did not allow copying"))),
);
