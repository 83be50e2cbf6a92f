// The dialog for a step's comment and glyphs.

import { state } from "../control/state.js";
import { annotate } from "../control/variations.js";
import { mergeComments } from "../model/merge.js";
import { glyphs, judgesMove, splitComment } from "../model/words.js";
import { ask } from "./dialog.js";
import { field, option, reveal } from "./dom.js";

/** @import {Node} from "../model/tree.js" */

const dialog = "comment-dialog";
const selects = [field(dialog, "move"), field(dialog, "position")];

selects.forEach((select, i) =>
  select.append(
    option("", "None"),
    ...Object.entries(glyphs)
      .filter(([glyph]) => judgesMove(Number(glyph)) === (i === 0))
      .map(([glyph, [sign, meaning]]) => option(glyph, `${sign} ${meaning}`)),
  ),
);

/** @type {(node: Node) => {commands: string[], text: string, offered: (number | undefined)[], others: number[]}} the glyphs are those that the dialog has a field for, and the rest */
function noteOn({ comment, notes }) {
  const all = notes.glyphs ?? [];
  const offered = [true, false].map((ofMove) => all.find((glyph) => glyph in glyphs && judgesMove(glyph) === ofMove));
  return { ...splitComment(comment), offered, others: all.filter((glyph) => !offered.includes(glyph)) };
}

export async function askForComment() {
  const node = state.cursor;
  const shown = noteOn(node);
  selects.forEach((select, i) => (select.value = String(shown.offered[i] ?? "")));
  field(dialog, "text").value = shown.text;
  reveal("comment-glyphs", node.parent && !node.isRoll);
  if (!(await ask(dialog))) return;
  // Another tab may have changed the note meanwhile, so only what was changed here counts.
  const { commands, text, offered, others } = noteOn(node);
  const chosen = selects
    .map(({ value }, i) => (Number(value) === (shown.offered[i] ?? 0) ? (offered[i] ?? 0) : Number(value)))
    .filter(Boolean);
  annotate(node, [...commands, mergeComments(field(dialog, "text").value, text, shown.text)].join(" ").trim(), [
    ...chosen,
    ...others,
  ]);
}
