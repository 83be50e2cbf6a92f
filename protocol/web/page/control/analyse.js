// The engine's view of the node at the cursor, and its review of the main line.

import * as api from "../engine/api.js";
import { save } from "../store/keeper.js";
import { changed, state, update } from "./state.js";
import { Task, wait } from "./task.js";

/** @import {Node} from "../model/tree.js" */
/** @import {Analysis, Plan} from "../types.js" */

const [usualTime, longTime] = [1000, 15_000];
const listedChoices = 12;
/** Whoever runs through a game needs no search of each step. */
const restBeforeSearch = 80;

const searching = new Task();
const reviewing = new Task();

/** @type {WeakMap<Node, {analysis: Analysis, isFinal: boolean}>} */
const findings = new WeakMap();
/** @type {Node | undefined} */
let deepenedAt;

/** @param {Node} node */
export const findingsAt = (node) => findings.get(node);

/** @type {(plan: Plan) => string[]} the steps of the choice itself */
export const stepsOf = (plan) => plan.pv.slice(0, plan.turn.split(",").length);

export function keepAnalysing() {
  const { game, cursor, mode, setup } = state;
  const isWanted = mode === "analyse" && !setup && cursor.frame.phase !== "over" && !findings.get(cursor)?.isFinal;
  searching.keepAt(isWanted && cursor, async (node, signal) => {
    /** @type {(analysis: Analysis, isFinal?: boolean) => void} */
    const found = (analysis, isFinal = false) => {
      const known = findings.get(node)?.analysis;
      findings.set(node, { analysis: known && !analysis.exact && known.depth > analysis.depth ? known : analysis, isFinal });
      changed();
    };
    await wait(restBeforeSearch, signal);
    found(await api.analyse(game.position(node), node === deepenedAt ? longTime : usualTime, listedChoices, signal, found), true);
  });
}

export function goDeeper() {
  const known = findings.get(state.cursor);
  if (known) known.isFinal = false;
  deepenedAt = state.cursor;
  changed();
}

/** Shows the review, and makes one unless the whole game has been reviewed. */
export function review() {
  const { game } = state;
  const position = game.position(game.end);
  update({ panel: "review" });
  if (state.reviewing !== undefined || (game.review?.review.turns.flatMap((turn) => turn.steps).length ?? 0) === position.steps.length) return;
  update({ reviewing: 0 });
  void reviewing.start(async (signal) => {
    try {
      const answer = await api.review(game.score, signal, ({ done }) => update({ reviewing: done }));
      game.reviewed = { review: answer.review, turning_points: answer.turning_points, record: answer.record };
      save(game);
    } finally {
      if (!signal.aborted) update({ reviewing: undefined });
    }
  }, review);
}

export function stopReview() {
  reviewing.cancel();
  update({ reviewing: undefined });
}
