// Choosing a new game.

import { startGame } from "../control/games.js";
import { state } from "../control/state.js";
import { latest, prefer, preferences } from "../store/preferences.js";
import { ask } from "./dialog.js";
import { field, html, onClick, part, put, reveal } from "./dom.js";
import { askForHouseRules } from "./houserules.js";
import { knownGames, rulesOf, showRules } from "./rules.js";

/** @import {Rules, Scoresheet} from "../types.js" */

const dialog = "new-dialog";
const fields = ["players", "clock", "dice", "level"];
const levelWords = ["beginner", "casual", "club", "strong", "full strength"];
/** Older ones live on in their games, and are on offer while one of those is open. */
const houseGamesKept = 6;

const chosen = () => rulesOf(part("new-variants").querySelector(":checked")?.getAttribute("value") ?? "");

function showLevel() {
  const level = Number(field(dialog, "level").value);
  put("level-shown", `${level}: ${levelWords[Math.floor(level / 5)]}`);
}

/** @type {(games: Rules[], usual: string) => void} */
function offer(games, usual) {
  const checked = games.find(({ variant }) => variant === usual) ?? games[0];
  part("new-variants").replaceChildren(
    ...games.map((rules) =>
      html(
        "label",
        {},
        html("input", { type: "radio", name: "variant", value: rules.variant, checked: rules === checked }),
        html("b", {}, rules.name),
        html("small", {}, rules.gist),
      ),
    ),
  );
}

/** @param {Rules} rules */
export function keepHouseGame(rules) {
  prefer({
    houseGames: [...latest("houseGames").filter(({ variant }) => variant !== rules.variant), rules].slice(
      -houseGamesKept,
    ),
  });
}

field(dialog, "level").addEventListener("input", showLevel);
onClick("new-rules", () => showRules(chosen()));
onClick("new-house", async () => {
  const rules = await askForHouseRules(chosen());
  if (!rules) return;
  keepHouseGame(rules);
  offer(knownGames(), rules.variant);
  part("new-variants").querySelector(":checked")?.scrollIntoView({ block: "nearest" });
});

/** @param {Scoresheet} [from] a position of the open game to go on from */
export async function askForNewGame(from) {
  const usual = latest("choices");
  offer(from ? [state.game.rules] : knownGames(), usual.variant);
  put("new-title", from ? "Play from here" : "New game");
  reveal("level-field", state.about.levels);
  reveal("new-house", state.about.house && !from);
  for (const name of fields) field(dialog, name).value = usual[name];
  showLevel();
  if (!(await ask(dialog))) return;
  const { variant } = chosen();
  prefer({ choices: { variant, ...Object.fromEntries(fields.map((name) => [name, field(dialog, name).value])) } });
  part("turn").focus({ preventScroll: true });
  startGame(from ?? { variant, fen: "", steps: [] }, preferences.choices);
}
