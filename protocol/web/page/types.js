// The shapes of what the server sends; docs/browser.md lists its routes.

/** @typedef {"white" | "black"} Side */

/**
 * A game. Its FEN is empty for the start, and its result unless it came off the board.
 * @typedef {object} Game
 * @property {string} variant
 * @property {string} fen
 * @property {string[]} steps
 * @property {[string, string][]} tags
 * @property {Record<number, string>} comments by the number of steps before them
 * @property {string} result
 */

/** @typedef {{face: number, name: string, pieces: string, state: "ready" | "idle" | "spent"}} Die */

/**
 * A game after some of its steps.
 * @typedef {object} Frame
 * @property {string} board a letter or a dot for each square, from a1 to h8
 * @property {Side} side
 * @property {number} number
 * @property {"roll" | "act" | "over"} phase
 * @property {string} [result]
 * @property {Die[]} dice
 * @property {string} [notation] of the step that led here
 * @property {string} [story]
 * @property {string[]} [changed]
 * @property {string[]} [via] the boards of a cascade
 */

/** @typedef {{token: string, label: string, from?: string, to?: string, promotion?: string}} Action */

/**
 * All frames of a game, and what is due in one of them.
 * @typedef {object} View
 * @property {Frame[]} frames
 * @property {string} fen
 * @property {string} prompt
 * @property {Action[]} actions
 * @property {string[]} marked
 * @property {string} danger
 * @property {number} thrown
 * @property {number} faces
 */

/** @typedef {{turn: string, san: string, ev: number, pv: string[], line: string}} Line */
/** @typedef {Line & {loss: number, king_risk: number}} Choice */
/** @typedef {Line & {roll: string, prob: number}} Roll */
/** @typedef {{side: Side, ev: number, depth: number, nodes: number, choices?: Choice[], rolls?: Roll[]}} Analysis */

/**
 * @typedef {object} ReviewedTurn
 * @property {number} number
 * @property {Side} side
 * @property {number} first_step
 * @property {string[]} steps
 * @property {number} luck
 * @property {number} cost
 * @property {string} mark
 * @property {{step: number, played: Line, best: Line}} [decision]
 */

/** @typedef {{name: string, luck: number, cost: number, error_rate: number, worst: number[]}} ReviewedPlayer */
/** @typedef {{start: number, end: number, remainder: number, conceded: number, white: ReviewedPlayer, black: ReviewedPlayer, turns: ReviewedTurn[]}} Review */
/** @typedef {{review: Review, chart: string, pgn: string}} ReviewAnswer */
/** @typedef {{engine: string, variants: string[], levels: boolean}} About */

export {};
