// Starts the page, and joins its parts.

import { analyse } from "./analyse.js";
import * as api from "./api.js";
import { ask, field, find, html, onClick, part } from "./dom.js";
import { closeEditor, edit } from "./editor.js";
import { askForGame, download } from "./files.js";
import { branch, fromLink, linkTo } from "./game.js";
import { askForSitting } from "./newgame.js";
import { play } from "./play.js";
import { games, showRules } from "./rules.js";
import { pace, persist, store } from "./store.js";
import { shown } from "./table.js";
import { Task } from "./task.js";

/** @typedef {import("./types.js").Game} Game */

const modes = { play, analyse };
const errand = new Task();

/** @param {"play" | "analyse"} mode */
function enter(mode) {
  if (mode !== store.mode) modes[store.mode].leave();
  closeEditor();
  store.mode = document.body.dataset.mode = mode;
  for (const name of Object.keys(modes)) part(`tab-${name}`).ariaCurrent = String(name === mode);
  part("gauge").classList.toggle("flipped", store.flipped);
  persist();
  modes[mode].resume();
}

/**
 * @param {Game} game
 * @param {number} [at]
 */
function study(game, at) {
  analyse.adopt(game, game !== store.sitting?.game, at);
  enter("analyse");
}

/**
 * @param {import("./types.js").About} about
 * @param {Game} [from]
 */
async function sitDown(about, from) {
  const sitting = await askForSitting(about, from);
  if (!sitting) return;
  [store.sitting, store.study.own] = [sitting, store.study.own && Boolean(from)];
  store.flipped = sitting.people.length === 1 && sitting.people[0] === "black";
  enter("play");
}

function applySettings() {
  document.documentElement.dataset.theme = store.settings.theme;
  document.documentElement.style.setProperty("--glide", `${Math.min(pace() * 0.4, 300)}ms`);
}

/** Opens the position in the address, if there is one. A link that is wrong changes nothing. */
function followLink() {
  const game = fromLink(location.hash);
  history.replaceState(null, "", location.pathname);
  if (!game) return false;
  errand.start(async (signal) => {
    await api.view(game, 0, signal).catch((error) => {
      throw new Error(`The link is wrong: ${error.message}`);
    });
    study(game);
  });
  return true;
}

/** @param {import("./types.js").About} about */
function connectControls(about) {
  play.onStepChosen = (at) => store.sitting && study(store.sitting.game, at);
  onClick("tab-play", () => enter("play"));
  onClick("tab-analyse", () => (store.mode === "play" && store.sitting && !store.study.own ? study(store.sitting.game) : enter("analyse")));
  onClick("new-game", () => sitDown(about));
  onClick("play-here", () => sitDown(about, branch(store.study.game, store.study.at)));
  onClick("open-rules", () => shown && showRules(shown.game.variant));
  onClick("open-settings", () => ask("settings-dialog"));
  onClick("open-load", () => askForGame(store.study.game.variant, study));
  onClick("save", () => errand.start(async () => shown && download(await api.save(shown.game))));
  onClick("save-review", () => download(store.study.review?.pgn ?? ""));
  onClick("copy-link", () => navigator.clipboard?.writeText(find("link", HTMLInputElement).value));
  onClick("open-editor", () => {
    analyse.leave();
    edit((game) => (game ? study(game) : enter("analyse")));
  });
  onClick("start-review", () => {
    if (store.mode === "play" && store.sitting) study(store.sitting.game);
    if (store.mode === "analyse") analyse.review();
  });
  onClick("flip", () => {
    store.flipped = !store.flipped;
    enter(store.mode);
  });
  onClick("open-link", () => {
    if (!shown) return;
    find("link", HTMLInputElement).value = linkTo(branch(shown.game, shown.at));
    find("fen", HTMLInputElement).value = shown.view.fen;
    void ask("link-dialog");
    find("link", HTMLInputElement).select();
  });
  for (const name of Object.keys(store.settings)) {
    const input = field("settings-dialog", name);
    input.value = store.settings[name];
    input.addEventListener("change", () => {
      store.settings[name] = input.value;
      applySettings();
      persist();
    });
  }
  for (const id of ["editor-variant", "load-variant"]) part(id).append(...Object.entries(games).map(([value, { name }]) => html("option", { value }, name)));
}

/** @type {Record<string, string>} the button that each key presses */
const keys = { r: "roll", u: "undo", t: "take-back", h: "hint", f: "flip", ArrowLeft: "go-back", ArrowRight: "go-on", Home: "go-first", End: "go-last" };

/** @param {KeyboardEvent} event */
function pressKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || (event.target instanceof Element && event.target.closest("input, select, textarea, dialog"))) return;
  const target = document.getElementById(keys[event.key] ?? keys[event.key.toLowerCase()]);
  if (target?.offsetParent) target.click();
  else if ((event.key === "ArrowUp" || event.key === "ArrowDown") && part("go-on").offsetParent) analyse.goByTurn(event.key === "ArrowUp" ? -1 : 1);
  else return;
  event.preventDefault();
}

applySettings();
errand.start(async () => {
  const about = await api.about();
  about.variants = Object.keys(games).filter((id) => about.variants.includes(id));
  connectControls(about);
  addEventListener("keydown", pressKey);
  addEventListener("hashchange", followLink);
  enter(store.mode);
  if (!followLink() && !store.sitting && store.mode === "play") await sitDown(about);
});
