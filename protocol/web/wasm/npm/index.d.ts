/** Starts the engine in a worker of its own. */
export function createEngine(options?: EngineOptions): Promise<Engine>;

export interface EngineOptions {
  /** In a browser, hears how the engine and each game's network come in. */
  onDownload?: (download: Download) => void;
}

export interface Download {
  file: string;
  /** In bytes, as size is. */
  loaded: number;
  size: number;
  failure?: string;
}

/** It keeps no game: each call brings its own. A call that cannot be met rejects with the reason. */
export interface Engine {
  /** The built-in games. */
  readonly variants: Variant[];
  /** The game after some more steps, or with none as it is. */
  play(game: Position, ...steps: Step[]): Promise<Game>;
  /** The game after a random roll. */
  roll(game: Position): Promise<Game>;
  /** The rolls or the actions that may come next. */
  legalSteps(game: Position): Promise<Step[]>;
  /** The best way to play the dice in hand, up to the end of the turn or a re-roll. */
  choose(game: Position, options?: ChooseOptions): Promise<Chosen>;
  /** What each roll is worth, or after the roll the best choices. */
  analyse(game: Position, options?: AnalyseOptions): Promise<Analysis>;
  /** Ends the searches under way. Their promises resolve with what they have found. */
  cancel(): void;
  /** Ends the worker. Calls under way, and later ones, reject. */
  close(): Promise<void>;
}

export interface Variant {
  id: string;
  name: string;
  /** In words, a line for each rule. */
  rules: string;
}

/** A roll or an action as the protocol writes it, such as "roll:125", "e2e4", "e7e8q" or "pass". */
export type Step = string;

export type Side = "white" | "black";

export interface Position {
  /** The id of a built-in game, or the text of a rules file with one game. By default "dice". */
  variant?: string;
  /** The FEN before the steps. By default the game's own start. */
  start?: string;
  steps?: readonly Step[];
}

/** Plain data, which can be stored as JSON and passed to any call. */
export interface Game extends Position {
  variant: string;
  start: string;
  steps: Step[];
  /** The board now. A FEN does not hold a turn that is under way, so go on from the game itself. */
  fen: string;
  side: Side;
  phase: "roll" | "act" | "over";
  /** The faces that are thrown and not yet spent. */
  dice: number[];
  result?: "1-0" | "0-1" | "1/2-1/2";
  ending?: "king-capture" | "checkmate" | "stalemate" | "fifty-moves";
}

/** A search ends at the first limit that it reaches. With none it takes a second. */
export interface SearchOptions {
  /** In milliseconds. */
  movetime?: number;
  nodes?: number;
  /** In turns. */
  depth?: number;
  /** With no limit, search until cancel() or until nothing is left to find. */
  infinite?: boolean;
  /** Whether a search with no limit on time or depth solves an ending of three men exactly, which takes many seconds and hundreds of MiB. By default false. */
  endgames?: boolean;
  /** Ends this search alone, and rejects its promise. */
  signal?: AbortSignal;
}

export interface ChooseOptions extends SearchOptions {
  /** From 0 to 20, the default. */
  level?: number;
  /** Decides the errors of a lower level. */
  seed?: number;
}

export interface AnalyseOptions extends SearchOptions {
  /** How many to rank. By default 5. */
  choices?: number;
  /** Gets the analysis after each pass of the search. */
  onUpdate?: (analysis: Analysis) => void;
}

export interface Chosen {
  steps: Step[];
  /** The steps in algebraic notation. */
  san: string;
  /** The expected score of the player, from 0 to 1. */
  ev: number;
  /** The steps, then the likeliest rolls and the best answers. */
  pv: Step[];
  depth: number;
  /** Whether the values are those of a solved ending. */
  exact: boolean;
  /** Whether the last pass looked only at the likeliest turns. */
  filtered: boolean;
  nodes: number;
}

/** As `alea analyse --json` writes it. */
export interface Analysis {
  variant: string;
  /** The rules of a house game. */
  rules?: string;
  fen: string;
  side: Side;
  dice?: number[];
  result?: Game["result"];
  ev: number;
  depth: number;
  /** Whether the values are those of a solved ending. */
  exact: boolean;
  /** Whether the last pass looked only at the likeliest turns. */
  filtered: boolean;
  nodes: number;
  seconds: number;
  /** After the roll, best first. */
  choices?: Choice[];
  /** Before the roll, each with its best choice. */
  rolls?: Roll[];
}

export interface Line {
  /** The steps, joined by commas. */
  turn: string;
  san: string;
  ev: number;
  pv: Step[];
  /** What follows the choice, for a person. */
  line: string;
}

export interface Choice extends Line {
  /** Against the best. */
  loss: number;
  /** The chance that the opponent's next turn takes the king. */
  king_risk: number;
  depth: number;
}

export interface Roll extends Line {
  /** The faces, such as "125". */
  roll: string;
  prob: number;
}
