// The tutor's warning.

import { blunderCost } from "../control/tutor.js";
import { percent, plain } from "../model/words.js";
import { ask } from "./dialog.js";
import { html, put } from "./dom.js";
import { reason } from "./reasons.js";

/** @type {(verdict: import("../types.js").Verdict) => Promise<boolean>} whether the player insists */
export async function warn({ played, best }) {
  put("tutor-title", `${plain(played.san)} would be a ${played.loss < blunderCost ? "mistake" : "blunder"}`);
  put(
    "tutor-body",
    reason(played),
    html("p", { class: "muted" }, `Your expected score would fall from ${percent(best.ev)} to ${percent(played.ev)}.`),
  );
  return (await ask("tutor-dialog")) === "play";
}
