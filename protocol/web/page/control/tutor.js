// The tutor, who looks at a person's choice before its last step is made.

import * as api from "../engine/api.js";
import { unlessRefused } from "../engine/failures.js";
import { choiceTo } from "../model/session.js";
import { preferences } from "../store/preferences.js";
import { goBackTo } from "./play.js";

/** @import {Game} from "../model/game.js" */
/** @import {Node} from "../model/tree.js" */
/** @import {Position, Verdict} from "../types.js" */

export const blunderCost = 0.08;
/** @type {Record<string, number | undefined>} the least cost that each setting warns of */
const thresholds = { blunders: blunderCost, mistakes: blunderCost / 2 };

export const tutor = {
  /** @type {(verdict: Verdict) => Promise<boolean>} whether the player insists */
  warn: async () => true,
};

/** @type {(game: Game, node: Node, steps: string[], positions: Position[], signal: AbortSignal) => Promise<boolean>} if not, the whole choice is taken back */
export async function letsPass(game, node, steps, positions, signal) {
  const threshold = thresholds[preferences.settings.tutor];
  const [{ side, phase }, end] = [node.position, positions.at(-1)];
  if (!threshold || phase !== "act" || !end || (end.phase === "act" && end.side === side)) return true;
  const begun = node.mover === side ? choiceTo(node) : [];
  if ([...begun.map(({ position }) => position), ...positions].every(({ forced }) => forced)) return true;
  const start = begun[0]?.parent ?? node;
  const turn = [...begun.map(({ step }) => step), ...steps].join();
  // An engine that cannot judge must not stop the game.
  const verdict = await unlessRefused(api.call("judge", { game: game.scoresheetTo(start), turn }, signal));
  if (!verdict || verdict.played.loss < threshold || (await tutor.warn(verdict))) return true;
  if (start !== node && !signal.aborted) goBackTo(start);
  return false;
}
