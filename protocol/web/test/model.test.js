// The tree and the rules of going back, without a browser. Steps here are only names.

import assert from "node:assert/strict";
import { test } from "node:test";

import { parseFEN, withDice, writeFEN } from "../page/model/fen.js";
import { Game, newRecord } from "../page/model/game.js";
import { bareTree, covers, reconcile } from "../page/model/merge.js";
import { repair } from "../page/model/repair.js";
import { concede, makeStep, redo, rewind, takeBackTarget } from "../page/model/session.js";
import {
  add,
  conform,
  endOf,
  follow,
  fromLine,
  graft,
  Node,
  promote,
  remove,
  stepsTo,
  subtree,
  toLine,
  variationOf,
} from "../page/model/tree.js";
import { depthText, plain, sides } from "../page/model/words.js";
import { legacyRecords } from "../page/store/legacy.js";
import { seeded } from "./random.js";

/** @import {Position, Line, Replay, Rules, Side} from "../page/types.js" */

/** @type {(side?: Side, more?: Partial<Position>) => Position} */
const position = (side = "white", more = {}) => ({
  board: "",
  side,
  number: 1,
  phase: "act",
  dice: [],
  fen: "",
  prompt: "",
  actions: [],
  marked: [],
  danger: "",
  ...more,
});

/** @type {(line: Line) => Replay} */
const replay = ({ steps, branches = {} }) => ({
  frames: steps.map(() => position()),
  branches: Object.fromEntries(Object.entries(branches).map(([at, lines]) => [at, lines.map(replay)])),
});

/** @param {number} seed */
function randomTree(seed) {
  const random = seeded(seed);
  const root = new Node(undefined, "", position());
  for (let count = 0; count < 60; count++) {
    const node = random.pick(subtree(root));
    random.pick([
      ...Array(8).fill(() => add(node, random.pick([..."abc"]), position(), random.below(4) > 0)),
      () => promote(node),
      () => remove(node),
      () => (node.comment = `on ${seed}.${count}.`),
      () => (node.notes.glyphs = [count]),
    ])();
  }
  return root;
}

/** @type {(root: Node) => string[]} */
const paths = (root) => subtree(root).map((node) => stepsTo(node).join(""));

test("a tree comes back from its record as it was", () => {
  for (let seed = 0; seed < 200; seed++) {
    const line = toLine(randomTree(seed));
    const { scoresheet } = repair(JSON.parse(JSON.stringify(newRecord({ variant: "", fen: "", ...line }, "game"))));
    assert.deepEqual(toLine(fromLine(scoresheet, position(), replay(scoresheet)).root), line, `seed ${seed}`);
  }
});

test("grafting loses no step or comment, and leaves the main line", () => {
  for (let seed = 0; seed < 200; seed++) {
    const [mine, theirs] = [randomTree(seed), randomTree(-1 - seed)];
    const [end, both] = [endOf(mine), new Set([...paths(mine), ...paths(theirs)])];
    graft(mine, theirs);
    assert.equal(endOf(mine), end);
    assert.deepEqual(paths(mine).sort(), [...both].sort());
    for (const node of subtree(theirs)) assert.ok(follow(mine, stepsTo(node))?.comment.includes(node.comment));
  }
});

test("of two trees that were one, the one that has changed prevails", () => {
  /** @type {(root: Node) => string[]} */
  const contents = (root) =>
    subtree(root)
      .map((node) => `${stepsTo(node)} ${node.comment} ${node.notes.glyphs}`)
      .sort();
  for (let seed = 0; seed < 200; seed++) {
    const random = seeded(seed);
    const [base, edited] = [randomTree(seed), randomTree(seed)];
    for (let count = 0; count < 6; count++) {
      const node = random.pick(subtree(edited));
      random.pick([
        () => add(node, "new", position(), false),
        () => variationOf(node) && remove(node),
        () => (node.comment = random.pick(["", "other"])),
        () => (node.notes.glyphs = [99]),
        () => delete node.notes.glyphs,
      ])();
    }
    for (const trees of [
      [edited, base],
      [base, edited],
    ]) {
      const [root, other] = trees.map((tree) => bareTree(toLine(tree)));
      reconcile(root, other, base);
      graft(root, other);
      assert.deepEqual(contents(root), contents(edited), `seed ${seed}`);
      assert.ok(covers(root, edited));
    }
  }
});

test("a tree that conforms to another keeps the nodes that they share", () => {
  for (let seed = 0; seed < 200; seed++) {
    const [mine, theirs] = [randomTree(seed), randomTree(-1 - seed)];
    const shared = subtree(mine).filter((node) => follow(theirs, stepsTo(node)));
    conform(mine, theirs);
    assert.deepEqual(toLine(mine), toLine(theirs));
    for (const node of shared) assert.equal(follow(mine, stepsTo(node)), node);
  }
});

/** @type {(steps: string) => Game} a step that ends in / ends its turn, and one with ! is forced; each takes a second */
function played(steps) {
  const session = {
    people: sides.slice(0, 1),
    level: 0,
    seed: 0,
    dice: "auto",
    paused: false,
    clock: { white: 60_000, black: 60_000, increment: 5000 },
  };
  const root = Object.assign(new Node(undefined, "", position()), { notes: { clock: [60_000, 60_000] } });
  const game = new Game(
    newRecord({ variant: "", fen: "", steps: [] }, "game", session),
    /** @type {Rules} */ ({}),
    root,
  );
  for (const step of steps.split(" ")) {
    const { side } = game.end.position;
    session.clock[side] -= 1000;
    makeStep(
      game,
      step,
      position(step.endsWith("/") === (side === "white") ? "black" : "white", { forced: step.includes("!") }),
    );
  }
  return game;
}

test("take back finds a person's last decision", () => {
  for (const [steps, ending, want] of /** @type {[string, "" | "time" | "resignation", string | undefined][]} */ ([
    ["roll:1", "", undefined],
    ["roll:1 a/ roll:2 b/ roll:3", "", "roll:1"],
    ["roll:1 a b!/ roll:2 c/", "", "roll:1"],
    ["roll:1 a/ roll:2 b/ roll:3 c", "", "roll:1 a/ roll:2 b/ roll:3"],
    ["roll:1 a/ roll:2 b/ roll:3 pass!/ roll:4 c/", "", "roll:1"],
    ["roll:6 again roll:1", "", "roll:6"],
    ["roll:6 again roll:1 a/", "", "roll:6 again roll:1"],
    ["roll:1 a/ roll:2 b/ roll:3 c", "resignation", "roll:1 a/ roll:2 b/ roll:3 c"],
    ["roll:1 a/ roll:2 b/ roll:3 c", "time", "roll:1 a/ roll:2 b/ roll:3"],
    ["roll:1 a/ roll:2 b/", "time", "roll:1 a/ roll:2 b/"],
    ["roll:1 a/ roll:2", "time", "roll:1"],
  ])) {
    const game = played(steps);
    if (ending) concede(game, game.end.position.side, ending);
    const target = takeBackTarget(game);
    assert.equal(target && stepsTo(target).join(" "), want, `${steps} ${ending}`);
  }
});

test("going back and redoing restores each step's clocks", () => {
  const game = played("roll:1 a/ roll:2 b/ roll:3");
  const before = game.scoresheet;
  rewind(game, game.root);
  const seen = Array.from({ length: 5 }, () => {
    redo(game);
    return `${game.session?.clock?.white} ${game.session?.clock?.black}`;
  });
  assert.deepEqual(seen, ["59000 60000", "63000 60000", "63000 59000", "63000 63000", "62000 63000"]);
  assert.deepEqual(game.scoresheet, before);
});

test("undone steps stay as a variation only if they are more than a slip", () => {
  for (const [steps, kept] of /** @type {const} */ ([
    ["roll:1 a b", 0],
    ["roll:1 a/ roll:2 b/", 1],
  ])) {
    const game = played(steps);
    rewind(game, game.root.children[0]);
    makeStep(game, "c", position());
    assert.equal(game.root.next?.branches.length, kept);
  }
});

test("a game of 10,000 steps needs no deep stack", () => {
  const line = { steps: Array(10_000).fill("a") };
  const [{ root }, copy] = [fromLine(line, position(), replay(line)), new Node(undefined, "", position())];
  conform(copy, root);
  graft(copy, root);
  assert.equal(toLine(copy).steps.length, 10_000);
});

test("the first release's analysis is taken over unless it only mirrors the game", () => {
  /** @type {(...steps: string[]) => object} */
  const game = (...steps) => ({ variant: "dice", fen: "", steps, tags: [], comments: {}, result: "" });
  const session = { game: game("roll:1", "e2e4"), people: ["white"] };
  const taken = [game(), game("roll:1"), game("roll:2")].map(
    (studied) => legacyRecords({ sitting: session, study: { game: studied, own: false } }).studied?.scoresheet.steps,
  );
  assert.deepEqual(taken, [undefined, undefined, ["roll:2"]]);
});

test("a FEN keeps its fields, and tokens become words", () => {
  for (const fen of ["r3k2r/8/8/3pP3/8/8/8/R3K2R w k d6 37 40", "7k/8/8/r7/4K3/8/1P2r3/4n3 w - - 0 1 a8a5"])
    assert.equal(writeFEN(parseFEN(fen) ?? assert.fail()), fen);
  assert.equal(parseFEN("8/8 w"), undefined);
  assert.equal(
    plain("reroll:sixes [4] -- swap:b1c1 shadow:e8 roll:12 O-O"),
    "re-roll sixes [4] pass b1↔c1 shadow×e8 12 O-O",
  );
});

test("a FEN's dice are told from its other fields", () => {
  const board = "4k3/8/8/8/8/8/8/4K3";
  for (const [rest, want] of [
    ["w - - 0 1 PNB", "w 0 PNB"],
    ["b - - pn", "b 0 pn"],
    ["b", "b 0 "],
    ["w K - 7 9; 256", "w 7 256"],
    ["w - - 0 1 roll 6", "w 0 6"],
    ["w - - 0 1 e7e5; 3", "w 0 3"],
    ["w - - 0 1 -", "w 0 "],
    ["w - - 0 1 256", undefined],
    ["w - - 0 1 e7e5 more", undefined],
  ]) {
    const setup = parseFEN(`${board} ${rest}`);
    assert.equal(setup && `${setup.side} ${setup.clock} ${setup.dice}`, want, rest);
    if (setup) assert.deepEqual(parseFEN(withDice(writeFEN(setup), setup.dice)), setup);
  }
});

test("a search says whether it is exact, or filtered", () => {
  const searches = [{ depth: 3 }, { depth: 2, filtered: true }, { depth: 1, exact: true }];
  assert.deepEqual(
    searches.map((search) => depthText(search, true)),
    ["depth 3", "depth 2, filtered", "exact"],
  );
  assert.deepEqual(
    searches.map((search) => depthText(search, false)),
    ["depth 3…", "depth 2, filtered…", "exact"],
  );
});
