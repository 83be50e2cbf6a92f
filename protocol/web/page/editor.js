// Setting up a position.

import * as api from "./api.js";
import { board } from "./board.js";
import { button, find, onClick, part } from "./dom.js";
import { newGame } from "./game.js";
import { indexOf, pieceIcon, pieceName } from "./pieces.js";
import { store } from "./store.js";
import { shown } from "./table.js";
import { messageOf } from "./task.js";

const start = `RNBQKBNR${"P".repeat(8)}${".".repeat(32)}${"p".repeat(8)}rnbqkbnr`;
const variant = find("editor-variant", HTMLSelectElement);
const side = find("editor-side", HTMLSelectElement);

let squares = start;
let held = "P";
/** @type {(game?: import("./types.js").Game) => void} */
let finish = () => {};

/** @param {string} next */
function place(next) {
  squares = next;
  part("editor-error").textContent = "";
  board.show({ board: squares }, store.flipped);
}

/** @param {string} letter */
function hold(letter) {
  held = letter;
  for (const node of part("palette").querySelectorAll("button")) node.ariaPressed = String(node.value === letter);
}

function fen() {
  const ranks = (squares.match(/.{8}/g) ?? []).reverse().join("/").replace(/\.+/g, (run) => String(run.length));
  return `${ranks} ${side.value} ${find("editor-castling", HTMLInputElement).checked ? "KQkq" : "-"} - 0 1`;
}

/**
 * Lets the user change the position that is shown.
 * @param {(game: import("./types.js").Game | undefined) => void} done gets nothing if the user thinks better of it
 */
export function edit(done) {
  const frame = shown?.view.frames[shown.at];
  [variant.value, side.value] = [store.study.game.variant, frame?.side[0] ?? "w"];
  board.onSquare = (square) => {
    const i = indexOf(square);
    place(squares.slice(0, i) + (squares[i] === held ? "." : held) + squares.slice(i + 1));
  };
  finish = (game) => {
    closeEditor();
    done(game);
  };
  document.body.classList.add("editing");
  part("editor").hidden = false;
  place(frame?.board ?? start);
}

export function closeEditor() {
  board.onSquare = undefined;
  document.body.classList.remove("editing");
  part("editor").hidden = true;
}

part("palette").append(...[..."PNBRQKpnbrqk"].map((letter) => button({ value: letter, "aria-label": pieceName(letter) }, () => hold(letter), pieceIcon(letter))));
hold(held);
onClick("editor-clear", () => place(".".repeat(64)));
onClick("editor-start", () => place(start));
onClick("editor-cancel", () => finish());
onClick("editor-done", async () => {
  try {
    finish(newGame(variant.value, (await api.view(newGame(variant.value, fen()), 0)).fen));
  } catch (error) {
    part("editor-error").textContent = messageOf(error).replace(/^FEN[^:]*: /, "");
  }
});
