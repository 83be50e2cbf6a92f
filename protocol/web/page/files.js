// Loading and saving games.

import * as api from "./api.js";
import { ask, button, find, html, onClick, part } from "./dom.js";
import { tag } from "./game.js";
import { games } from "./rules.js";
import { messageOf } from "./task.js";

/** @typedef {import("./types.js").Game} Game */

/** As base 64, this is within the server's limit on a request. */
const largestFile = 3_000_000;

const variant = find("load-variant", HTMLSelectElement);
const picker = find("load-file", HTMLInputElement);

/** @type {(game: Game) => void} */
let onLoaded = () => {};

/**
 * @param {string} usual the variant to suggest
 * @param {(game: Game) => void} done
 */
export function askForGame(usual, done) {
  [variant.value, picker.value, onLoaded] = [usual, "", done];
  part("load-error").textContent = "";
  part("load-games").replaceChildren();
  void ask("load-dialog");
}

/** @param {Game} game */
function choose(game) {
  find("load-dialog", HTMLDialogElement).close();
  onLoaded(game);
}

/**
 * The server gets the bytes, since it knows more encodings than one.
 * @type {(file: Blob) => Promise<string>}
 */
const base64 = async (file) => btoa(Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""));

/** @type {(game: Game) => string} */
const title = (game) => `${tag(game, "White") || "White"} – ${tag(game, "Black") || "Black"}, ${games[game.variant].name}, ${game.steps.length} steps`;

/** @param {Blob} file */
async function load(file) {
  part("load-games").replaceChildren();
  try {
    if (file.size > largestFile) throw new Error("The page loads files of up to 3 MB; alea review reads any size.");
    const { games: found, more } = await api.load(variant.value, await base64(file));
    if (found.length === 1 && found[0].error) throw new Error(found[0].error);
    if (found.length === 1 && found[0].game) return choose(found[0].game);
    part("load-error").textContent = more ? `Only the first ${found.length} are listed.` : "";
    part("load-games").append(...found.map(({ game, error = "" }) =>
      (game ? html("li", {}, button({ class: "small" }, () => choose(game), title(game))) : html("li", { class: "error" }, error))));
  } catch (error) {
    part("load-error").textContent = messageOf(error);
  }
}

/** @param {string} pgn */
export function download(pgn) {
  const href = URL.createObjectURL(new Blob([pgn], { type: "application/x-chess-pgn" }));
  html("a", { href, download: "alea.pgn" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

onClick("load", () => {
  const text = find("load-text", HTMLTextAreaElement).value;
  return load(text.trim() ? new Blob([text]) : (picker.files?.[0] ?? new Blob()));
});
picker.addEventListener("change", () => picker.files?.[0] && load(picker.files[0]));
