// Comparing two versions of a game's tree, and telling what each has changed.

import { fromLine, joinComments, remove, variationOf } from "./tree.js";
import { splitComment } from "./words.js";

/** @import {Node} from "./tree.js" */
/** @import {Position, Line, Replay} from "../types.js" */

const noPosition = /** @type {Position} */ ({});

/** @type {(line: Line) => Replay} */
const unchecked = ({ steps, branches = {} }) => ({
  frames: steps.map(() => noPosition),
  branches: Object.fromEntries(Object.entries(branches).map(([count, lines]) => [count, lines.map(unchecked)])),
});

/** @type {(line: Line) => Node} a tree to compare with, and never to show: its nodes have no positions */
export const bareTree = (line) => fromLine(line, noPosition, unchecked(line)).root;

/** @type {(comment: string) => string} as much as a trip through PGN leaves alike */
const wording = (comment) => splitComment(comment.replace(/[\s\p{Cc}{}()]/gu, "")).text;

/** @type {(root: Node, otherRoot: Node) => boolean} whether a tree has every step, comment and glyph of another */
export function covers(root, otherRoot) {
  const pairs = [[root, otherRoot]];
  for (const [node, other] of pairs) {
    if (
      !wording(node.comment).includes(wording(other.comment)) ||
      !wording(node.preface).includes(wording(other.preface))
    )
      return false;
    if (other.notes.glyphs?.some((glyph) => !node.notes.glyphs?.includes(glyph))) return false;
    for (const child of other.children) {
      const own = node.child(child.step);
      if (!own) return false;
      pairs.push([own, child]);
    }
  }
  return true;
}

/** @type {(mine: string, theirs: string, base?: string) => string} a change stands, and two changes are joined */
export const mergeComments = (mine, theirs, base = "") =>
  mine === base ? theirs : theirs === base ? mine : joinComments(mine, theirs);

/**
 * Gives each of two trees the notes that the other has changed since they were one, and takes out what the
 * other has deleted. A graft then adds the new steps, and brings back nothing old.
 * @param {Node} root whose main line is left as it is
 * @param {Node} otherRoot
 * @param {Node} baseRoot
 */
export function reconcile(root, otherRoot, baseRoot) {
  /** @type {[Node, Node, Node | undefined][]} */
  const triples = [[root, otherRoot, baseRoot]];
  for (const [node, other, base] of triples) {
    for (const text of /** @type {const} */ (["comment", "preface"]))
      node[text] = other[text] = mergeComments(node[text], other[text], base?.[text]);
    const { glyphs } = String(node.notes.glyphs) === String(base?.notes.glyphs) ? other.notes : node.notes;
    for (const { notes } of [node, other]) {
      if (glyphs) notes.glyphs = glyphs;
      else delete notes.glyphs;
    }
    for (const child of [...node.children, ...other.children]) {
      const [own, others, old] = [node, other, base].map((each) => each?.child(child.step));
      if (child === own && others) triples.push([own, others, old]);
      else if (!(own && others) && old && covers(old, child) && (child === others || variationOf(child))) remove(child);
    }
  }
}
