// Choosing a new game.

import { ask, field, html, onClick, part } from "./dom.js";
import { newGame } from "./game.js";
import { games, showRules } from "./rules.js";
import { store } from "./store.js";

/** @typedef {import("./types.js").Side} Side */
/** @typedef {import("./types.js").About} About */

const dialog = "new-dialog";
const fields = ["players", "clock", "dice", "level"];
const levelWords = ["beginner", "casual", "club", "strong", "full strength"];

const chosenVariant = () => part("new-variants").querySelector(":checked")?.getAttribute("value") ?? "";

function showLevel() {
  const level = Number(field(dialog, "level").value);
  part("level-shown").textContent = `${level}: ${levelWords[Math.floor(level / 5)]}`;
}

field(dialog, "level").addEventListener("input", showLevel);
onClick("new-rules", () => showRules(chosenVariant()));

/**
 * @param {About} about
 * @param {import("./types.js").Game} [from] the game to go on from
 * @returns {Promise<import("./store.js").Sitting | undefined>}
 */
export async function askForSitting(about, from) {
  const offered = from ? [from.variant] : about.variants;
  const usual = offered.includes(store.choices.variant) ? store.choices.variant : offered[0];
  for (const old of part("new-variants").querySelectorAll("label")) old.remove();
  part("new-variants").append(...offered.map((id) => html(
    "label", { "data-variant": id },
    html("input", { type: "radio", name: "variant", value: id, ...(id === usual && { checked: "" }) }),
    html("b", {}, games[id].name), html("small", {}, games[id].gist),
  )));
  part("new-title").textContent = from ? "Play from here" : "New game";
  part("level-field").hidden = !about.levels;
  for (const name of fields) field(dialog, name).value = store.choices[name];
  showLevel();
  if (!await ask(dialog)) return undefined;
  store.choices = Object.fromEntries([["variant", chosenVariant()], ...fields.map((name) => [name, field(dialog, name).value])]);
  return seat(about, from ?? newGame(chosenVariant()), store.choices);
}

/** @type {(about: About, game: import("./types.js").Game, choices: Record<string, string>) => import("./store.js").Sitting} */
function seat(about, game, { players, clock, dice, level }) {
  /** @type {Record<string, Side[]>} */
  const seatings = { white: ["white"], black: ["black"], random: [Math.random() < 0.5 ? "white" : "black"], people: ["white", "black"], engines: [] };
  const people = seatings[players];
  const engine = about.levels ? `${about.engine}, level ${level}` : about.engine;
  /** @type {(side: Side) => string} */
  const name = (side) => (people.includes(side) ? (people.length === 1 ? "You" : "?") : engine);
  const today = new Date();
  const date = [today.getFullYear(), today.getMonth() + 1, today.getDate()].map((n) => String(n).padStart(2, "0")).join(".");
  const [base, increment] = clock.split("+").map((seconds) => 1000 * Number(seconds));
  return {
    game: { ...game, tags: [["Date", date], ["White", name("white")], ["Black", name("black")]] },
    people,
    dice,
    level: Number(level),
    seed: Math.floor(Math.random() * 2 ** 31),
    clock: clock ? { white: base, black: base, increment } : undefined,
    ending: "",
    paused: false,
  };
}
