// The shapes of what the server takes and gives; docs/browser.md lists its routes.

/** @typedef {"white" | "black"} Side */

/**
 * A result that the board did not bring.
 * @typedef {{result: string, reason: "resignation" | "time" | ""}} Outcome
 */

/**
 * What is noted of a step. The last two mean nothing to the server.
 * @typedef {object} Notes
 * @property {number[]} [glyphs]
 * @property {number} [ev] the expected score of the engine that chose
 * @property {number} [depth]
 * @property {number} [emt] the milliseconds that the choice took
 * @property {boolean} [assumed] a roll that the scoresheet did not give
 * @property {string} [after] on a variation's first step: the part of the comment before the variation that stands after it
 * @property {[number, number]} [clock] White's and Black's milliseconds after the step, or -1 if unknown
 * @property {Outcome} [outcome]
 * @property {boolean} [undone] Redo makes this step again
 */

/**
 * Steps in a row. The keys of its objects count the steps that come before.
 * @typedef {object} Line
 * @property {string[]} steps
 * @property {Record<number, string>} [comments]
 * @property {Record<number, Notes>} [notes]
 * @property {Record<number, Line[]>} [branches]
 */

/**
 * A game as the server knows it. The variant is an id, or house rules in full. The FEN is empty for the start.
 * @typedef {Line & {variant: string, fen: string, tags?: [string, string][], result?: string}} Scoresheet
 */

/** @typedef {{face: number, name: string, pieces: string, state: "ready" | "idle" | "spent"}} Die */
/** @typedef {{token: string, label: string, from?: string, to?: string, promotion?: string}} Action */
/** @typedef {{kind: string, squares: string[]}} Mark */

/**
 * All that is shown of a game after one of its steps.
 * @typedef {object} Position
 * @property {string} board a letter or a dot for each square, from a1 to h8
 * @property {Side} side
 * @property {number} number
 * @property {"roll" | "act" | "over"} phase
 * @property {string} [result]
 * @property {Die[]} dice
 * @property {string} fen
 * @property {string} prompt
 * @property {Action[]} actions
 * @property {string[]} marked the squares of a rolled file
 * @property {string} danger the square of the player's king, if it is attacked
 * @property {string} [notation] of the step that led here, as the rest is
 * @property {string} [story]
 * @property {string} [effect] a word for what the notation does not show
 * @property {Mark[]} [marks]
 * @property {string[]} [via] the boards of a cascade
 * @property {boolean} [forced]
 */

/**
 * The positions of a line, one for each step up to the first that is illegal.
 * @typedef {{frames: Position[], fault?: string, branches?: Record<number, Replay[]>}} Replay
 */

/** @typedef {Record<string, string | number | boolean | string[]>} Switches */

/**
 * @typedef {object} Rules
 * @property {string} variant as a game carries it
 * @property {string} name
 * @property {string} base the id of the built-in game that it descends from
 * @property {string} gist
 * @property {string[]} text
 * @property {string} start
 * @property {number} thrown how many dice a turn begins with
 * @property {number} faces
 * @property {boolean} mates whether the game is won by checkmate alone
 * @property {boolean} last_move whether a FEN names the last move
 * @property {Switches} switches the keys of a rules file that apply
 * @property {Record<string, (string | number)[]>} options the values that some of them may take
 * @property {Record<string, string>} implied those that are in force, whatever their value, while the switch named is on
 */

/** @typedef {{engine: string, levels: boolean, games: Rules[], house: boolean}} About */

/** @typedef {{game?: Scoresheet, name?: string, turns?: number, result?: string, digest?: string, variant_assumed?: boolean, warnings?: string[], error?: string}} Loaded */

/** @typedef {{rolls: string[], prob: number, turn: string, san: string, ev: number}} Threat */
/** @typedef {{kind?: string, why?: string}} Explanation */
/** @typedef {{turn: string, san: string, ev: number, pv: string[], line: string, threats?: Threat[]}} Plan */
/** @typedef {Plan & Explanation & {loss: number, king_risk: number}} Choice */
/** @typedef {Plan & {roll: string, prob: number}} Roll */

/**
 * @typedef {object} Analysis
 * @property {Side} side
 * @property {number} ev
 * @property {number} depth
 * @property {boolean} [exact] the values are those of the solved ending
 * @property {boolean} [filtered] the last pass of the search looked only at the best turns
 * @property {number} nodes
 * @property {Choice[]} [choices]
 * @property {Roll[]} [rolls]
 */

/**
 * @typedef {object} ReviewedTurn
 * @property {number} number
 * @property {Side} side
 * @property {number} first_step
 * @property {string[]} steps
 * @property {number} luck
 * @property {number} cost
 * @property {number} ev
 * @property {string} mark
 * @property {string} [kind]
 * @property {string} [why]
 * @property {boolean} [roll_unknown]
 * @property {{step: number, played: Plan, best: Plan}} [decision]
 */

/** @typedef {{name: string, luck: number, cost: number, error_rate: number, worst: number[]}} ReviewedPlayer */
/** @typedef {{result: string, start: number, end: number, remainder: number, conceded: number, white: ReviewedPlayer, black: ReviewedPlayer, turns: ReviewedTurn[]}} Review */
/** @typedef {{engine: string, nodes: number, evaluator?: "network" | "classical", weights?: string}} Reviewer all that a review depends on, beside its game */
/** @typedef {{review: Review, turning_points: number[], record?: GameTotals, reviewer?: Reviewer}} Reviewed records before version 3 have no reviewer */

/** @typedef {{sides: object[]}} GameTotals what a summary needs of a game, for White and for Black */
/** @typedef {{games: number, decisions: number, error_rate: number, error_rate_interval: number[]}} Rate */
/** @typedef {Rate & {name: string}} Part */

/**
 * @typedef {object} Findings
 * @property {Record<string, {errors: number, cost: number, error_rate: number, share: number}>} kinds
 * @property {Part[]} phases
 * @property {Part[]} periods
 * @property {number} luck
 * @property {number} [unknown_rolls]
 * @property {{wins: number, draws: number, losses: number, score: number, without_luck: number, without_luck_interval: number[]} | null} result
 * @property {number | null} level
 * @property {number[]} level_interval
 * @property {boolean} [level_borrowed]
 */

/** @typedef {Rate & Findings} Progress */
/** @typedef {{played: Choice, best: Choice, is_answer: boolean}} Verdict */
/** @typedef {{fen: string, steps: string[], turn: string, san: string}} SetPuzzle */

/** @typedef {{owner: "centre" | "own" | "opponent", no_double: number, take: number, pass: number, action: string, exact: boolean, depth: number}} CubeDecision */

/** @typedef {{done: number, results: {games: number}[], fragment: string, page: string}} StudyReport the last two are HTML */

export {};
