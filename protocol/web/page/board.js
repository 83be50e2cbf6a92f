// The squares, and making an action on them by click, drag or keys.

import { ask, html, part } from "./dom.js";
import { indexOf, pieceIcon, pieceName, Pieces } from "./pieces.js";

/** @typedef {import("./types.js").Action} Action */

/**
 * @typedef {object} Scene
 * @property {string} board
 * @property {Action[]} [actions] that may be made now
 * @property {string[]} [changed]
 * @property {string[]} [marked]
 * @property {string} [danger]
 */

/** @type {Record<string, number>} */
const walks = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -8, ArrowDown: 8 };

class Board {
  pieces = new Pieces();
  /** @type {(token: string) => void} */
  onAction = () => {};
  /** @type {((square: string) => void) | undefined} takes every click, while a position is set up */
  onSquare;

  #squares = Array.from({ length: 64 }, (_, place) => html("button", { tabindex: place === 52 ? 0 : -1 }));
  /** @type {Scene} */
  #scene = { board: ".".repeat(64) };
  #selected = "";
  /** @type {{from: string, wasSelected: boolean} | undefined} */
  #drag;

  constructor() {
    const grid = html("div", { class: "squares", role: "group", "aria-label": "Board" }, ...this.#squares);
    part("board").append(grid, this.pieces.node);
    this.#squares.forEach((node, place) => {
      node.addEventListener("pointerdown", (event) => this.#press(node.dataset.square ?? "", event));
      // The mouse must not focus a square, or the arrow keys would leave the move list.
      node.addEventListener("mousedown", (event) => event.preventDefault());
      node.addEventListener("click", (event) => event.detail === 0 && this.#pick(node.dataset.square ?? ""));
      node.addEventListener("keydown", (event) => this.#walk(place, event));
    });
    addEventListener("pointermove", (event) => this.#drag && this.pieces.drag(this.#drag.from, event));
    addEventListener("pointerup", (event) => this.#release(event));
    addEventListener("pointercancel", () => this.#release());
    this.#paint();
  }

  /**
   * @param {Scene} scene
   * @param {boolean} flipped
   */
  show(scene, flipped) {
    [this.#scene, this.pieces.flipped, this.#selected, this.#drag] = [scene, flipped, "", undefined];
    this.pieces.show(scene.board);
    this.pieces.point([]);
    this.#paint();
  }

  /** @type {(from: string, to: string) => Action[]} */
  #between = (from, to) => (this.#scene.actions ?? []).filter((a) => (a.from ?? "") === from && a.to === to);

  /** @type {(square: string) => boolean} */
  #movable = (square) => (this.#scene.actions ?? []).some((a) => a.from === square);

  #paint() {
    const { board, changed = [], marked = [], danger } = this.#scene;
    this.#squares.forEach((node, place) => {
      const index = this.pieces.flipped ? place ^ 7 : place ^ 56;
      const square = "abcdefgh"[index % 8] + ((index >> 3) + 1);
      const states = {
        square: true,
        dark: (index + (index >> 3)) % 2 === 0,
        occupied: board[index] !== ".",
        changed: changed.includes(square),
        marked: marked.includes(square),
        danger: danger === square,
        selected: this.#selected === square,
        movable: !this.#selected && this.#movable(square),
        target: this.#between(this.#selected, square).length > 0,
      };
      node.className = Object.entries(states).flatMap(([name, holds]) => (holds ? [name] : [])).join(" ");
      node.dataset.square = square;
      node.ariaLabel = [square, states.occupied && pieceName(board[index]), states.movable && "can move", states.selected && "selected", states.target && "target"]
        .filter(Boolean).join(", ");
      node.replaceChildren(
        place % 8 === 0 ? html("span", { class: "rank" }, square[1]) : "",
        place >= 56 ? html("span", { class: "file" }, square[0]) : "",
      );
    });
  }

  /** @param {string} square */
  #select(square) {
    this.#selected = square;
    this.#paint();
  }

  /** @param {string} square */
  #pick(square) {
    const actions = this.#between(this.#selected, square);
    if (this.onSquare) this.onSquare(square);
    else if (actions.length > 0) void this.#make(actions);
    else this.#select(square !== this.#selected && this.#movable(square) ? square : "");
  }

  /** @param {Action[]} actions the same move, with each promotion */
  async #make(actions) {
    const scene = this.#scene;
    let token = actions[0].token;
    if (actions.length > 1) {
      part("promotions").replaceChildren(...actions.map((a) => html("button", { value: a.token, "aria-label": a.label }, pieceIcon(a.promotion ?? ""))));
      token = await ask("promotion-dialog");
    }
    if (token && scene === this.#scene) {
      this.#scene = { ...scene, actions: [] };
      this.onAction(token);
    } else {
      this.pieces.settle();
    }
    this.#select("");
  }

  /**
   * @param {string} square
   * @param {PointerEvent} event
   */
  #press(square, event) {
    if (event.button !== 0) return;
    const wasSelected = this.#selected === square;
    if (!wasSelected) this.#pick(square);
    if (this.#selected === square && this.#scene.board[indexOf(square)] !== ".") this.#drag = { from: square, wasSelected };
  }

  /** @param {PointerEvent} [event] */
  #release(event) {
    if (!this.#drag) return;
    const { from, wasSelected } = this.#drag;
    this.#drag = undefined;
    const under = event && document.elementFromPoint(event.clientX, event.clientY)?.closest(".square");
    const to = under instanceof HTMLElement ? (under.dataset.square ?? "") : "";
    const actions = this.#between(from, to);
    if (actions.length > 0) return void this.#make(actions);
    this.pieces.settle();
    if (to !== from || wasSelected) this.#select("");
  }

  /**
   * @param {number} place
   * @param {KeyboardEvent} event
   */
  #walk(place, event) {
    if (event.key === "Escape") this.#select("");
    if (!(event.key in walks)) return;
    event.preventDefault();
    event.stopPropagation();
    const next = place + walks[event.key];
    if (!this.#squares[next] || (next >> 3 !== place >> 3 && next % 8 !== place % 8)) return;
    this.#squares.forEach((node, i) => (node.tabIndex = i === next ? 0 : -1));
    this.#squares[next].focus();
  }
}

export const board = new Board();
