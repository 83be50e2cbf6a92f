// Changing the tree in Analyse. The main line of a game that was played here stays as it was played.

import { Game, newRecord, tagOf, withTags } from "../model/game.js";
import { conform, follow, graft, Node, promote, remove, stepsTo, subtree, variationOf } from "../model/tree.js";
import { counted } from "../model/words.js";
import { save } from "../store/sync.js";
import { goTo } from "./cursor.js";
import { show } from "./games.js";
import { notify } from "./notices.js";
import { changed, state } from "./state.js";

/** @type {(root: Node) => Node} */
function copyOf(root) {
  const copy = new Node(undefined, "", root.position);
  conform(copy, root);
  return copy;
}

/** @type {(game: Game) => Game} */
function analysisOf(game) {
  const tags = withTags(game.tags, {
    Event: `${tagOf(game.tags, "Event") || "A game"}, with another line`,
    Termination: "",
  });
  return new Game(newRecord({ ...game.scoresheetTo(game.root), tags }, "analysis"), game.rules, copyOf(game.root));
}

/** Lets the variation at the cursor change places with the line that it leaves. */
export function promoteVariation() {
  const first = variationOf(state.cursor);
  if (!first?.parent) return;
  if (state.game.session && !variationOf(first.parent)) {
    const copy = analysisOf(state.game);
    show(copy, "analyse", { cursor: follow(copy.root, stepsTo(state.cursor)), flipped: state.flipped });
    promoteVariation();
    notify("tree", { text: "This is now a copy. The game stays in the library as it was played." });
    return;
  }
  promote(first);
  save(state.game);
  changed();
}

export const mayDelete = () => Boolean(state.cursor.parent && (!state.game.session || variationOf(state.cursor)));

/** Deletes the step at the cursor and all after it. */
export function deleteFromCursor() {
  const { game, cursor } = state;
  const { parent } = cursor;
  if (!parent || !mayDelete()) return;
  const [before, wasNext] = [copyOf(game.root), parent.next === cursor];
  remove(cursor);
  if (wasNext && parent.branches[0] && (game.kind === "analysis" || variationOf(parent))) promote(parent.branches[0]);
  save(game);
  goTo(parent);
  const restore = () => {
    graft(game.root, before); // what has been added since stays
    const restored = follow(game.root, stepsTo(cursor));
    if (restored) conform(restored, cursor);
    if (restored && wasNext) promote(restored);
    save(game);
    goTo(restored);
  };
  notify("tree", {
    text: `Deleted ${counted(subtree(cursor).length, "step")}.`,
    action: { label: "Undo", run: restore },
  });
}

/** @type {(node: Node, comment: string, glyphs: number[]) => void} */
export function annotate(node, comment, glyphs) {
  node.comment = comment;
  if (glyphs.length > 0) node.notes.glyphs = glyphs;
  else delete node.notes.glyphs;
  save(state.game);
  changed();
}
