// The games, as a player needs them told. docs/rules.md has every ruling.

import { ask, html, part } from "./dom.js";

const takeTheKing = "There is no check: a king may walk into attack, and whoever takes it wins.";
const badFaces = "The faces are 1 pawn, 2 knight, 3 bishop, 4 rook, and 5 king or queen. A 6 moves nothing.";
const badReroll = "If your first throw shows a 6, you may throw again once, before you move: either all the sixes, or all the other dice.";
const bothDice = "Throw two dice. Each pays for one move, in either order, and one piece may move twice. If both can be used, both must be; with no move, you pass.";

/** @type {Record<string, {name: string, gist: string, author: string, rules: string[]}>} */
export const games = {
  "dice": {
    name: "Dice Chess",
    gist: "One die names the piece.",
    author: "From BrainKing.",
    rules: [
      "Throw one die, and move a piece of that kind: 1 pawn, 2 knight, 3 bishop, 4 rook, 5 queen, 6 king.",
      "A face that allows no move is thrown again, so you always have one.",
      takeTheKing,
      "A pawn may also promote on a 2, 3, 4 or 5, and then becomes the piece rolled. On a 1 you choose.",
      "Castling is a king's move, and attacks do not hinder it.",
    ],
  },
  "triple": {
    name: "Three-move Dice Chess",
    gist: "Three dice, three moves.",
    author: "As played online, by Fortemate's rules.",
    rules: [
      "Throw three dice: 1 pawn, 2 knight, 3 bishop, 4 rook, 5 queen, 6 king. Each pays for one move, in any order, and one piece may move several times.",
      "You must spend as many dice as you can, unless you take the king. With no move, you pass.",
      takeTheKing,
      "Castling spends a 6 and a 4.",
      "A pawn that double-stepped can be taken en passant at any point of the next turn, by a pawn that has not yet moved in it.",
    ],
  },
  "bad3": {
    name: "Bad Chess, three dice",
    gist: "Three dice, use one; re-roll on a six.",
    author: "By Jim Aikin.",
    rules: ["Throw three dice, and make one move with a kind of piece that any of them shows. With no move, you pass.", badFaces, badReroll, takeTheKing],
  },
  "bad2": {
    name: "Bad Chess, two dice",
    gist: "Two dice, two moves; re-roll on a six.",
    author: "By Jim Aikin.",
    rules: [bothDice, badFaces, badReroll, takeTheKing],
  },
  "bad2-retract": {
    name: "Bad Chess with retraction",
    gist: "Two dice; a six can undo a move.",
    author: "By Jim Aikin.",
    rules: [
      bothDice, badFaces, badReroll,
      "Instead, a 6 from your first throw may retract the opponent's latest move. You then play the other die; a second 6 may retract once more, or be thrown again.",
      "There is no check. When your king is taken you get one last throw: a 6 retracts the capture, and anything else loses.",
    ],
  },
  "paranormal": {
    name: "Paranormal Chess",
    gist: "The die brings an anomaly.",
    author: "By Vadrya Pokshtya.",
    rules: [
      "Throw one die, let its anomaly happen, and then move any piece. There is no castling or en passant, and pawns become queens.",
      takeTheKing,
      "1, Pawn's Curse: your pawns step forward and the opponent's step back, where the way is free.",
      "2, 3 and 4, Call of Darkness, for your knights and bishops, bishops and rooks, or rooks and knights. In equal numbers they all change places; in unequal numbers "
        + "you pick one of each. If you lack a kind, one appears on the square that the opponent's last move left.",
      "5, Phantom: a bishop, rook or queen may pass through pieces to an empty square.",
      "6, King's Shadow: a ray runs from your king in the direction of the opponent's last move. You must remove one enemy piece on it, even the king.",
    ],
  },
  "superperm": {
    name: "Superpermutation d8 Chess",
    gist: "The die names a file; pieces cascade.",
    author: "By Vadrya Pokshtya.",
    rules: [
      "Win by checkmate. Every piece attacks as in chess, but only kings capture. There is no castling or en passant.",
      "An eight-sided die names the file on which your move must end, counted from your left. If nothing can reach it, make any move.",
      "Teleport: your king may change places with any of your pieces but a pawn.",
      "Cascade: after a move, the piece changes places with whatever stands directly ahead of it, again and again, until that square is empty or the enemy king is in check.",
      "In check you do not roll, and there is no cascade or teleport.",
    ],
  },
};

/** @param {string} variant */
export function showRules(variant) {
  const { name, author, rules } = games[variant];
  part("rules-title").textContent = name;
  part("rules-body").replaceChildren(
    html("p", { class: "muted" }, `${author} Pieces move as in chess, and fifty moves without a capture or a pawn's move are a draw.`),
    html("ul", {}, ...rules.map((rule) => html("li", {}, rule))),
  );
  void ask("rules-dialog");
}
