// What goes in and what comes out. All of it is plain data, which JSON can hold.

export type Kind = "classic" | "magnetic";

/** Counted from 0, as an index into the rows. */
export interface Place {
  row: number;
  column: number;
}

/** The rows are XSB for both kinds, and all of one length. */
export interface Board {
  kind: Kind;
  rows: string[];
}

/**
 * XSB text, or anything with XSB rows, such as a Level. It is classic unless it says otherwise. No
 * search answers with worse than the solutions among its games.
 */
export type BoardLike =
  string | { kind?: Kind; rows: readonly string[]; games?: readonly StoredGame[] };

export interface StoredGame {
  title: string;
  /** As in a file, with run lengths, and with `*` at the place of a saved game. */
  moves: string;
  notes: string;
}

export interface Level extends Board {
  title: string;
  author: string;
  notes: string;
  games: StoredGame[];
  /** Why it cannot be played, or empty. */
  fault: string;
  warnings: string[];
  /** The text of a level that is too damaged to have rows. */
  unreadRows: string[];
}

export interface Collection {
  title: string;
  author: string;
  notes: string;
  levels: Level[];
}

export type Format = "xsb" | "sok" | "slc" | "jsonl";

export interface Fault {
  message: string;
  /** The squares that the message speaks of. */
  places: Place[];
}

export interface Inspection {
  /** Why the board cannot be played. */
  fault: Fault | null;
  /** Where the player could walk off the board. */
  gap: Place | null;
}

export interface Position extends Board {
  /** Those that were made, with each letter in its right case. */
  moves: string;
  pushes: number;
  solved: boolean;
  /** Why the next move could not be made, or empty. */
  illegal: string;
  /** These two are of a magnetic game. */
  broken: boolean;
  legalPushes: string;
}

export interface Path {
  /** SVG path data, at 48 units a square. */
  data: string;
  /** 0 for a filled path. */
  strokeWidth: number;
  light: string;
  dark: string;
}

export interface Piece extends Place {
  sprite: string;
}

export interface Progress {
  // <described fields of Progress>
  /** Wall time so far. */
  seconds: number;
  /** Effort so far, in the units of the work limit. */
  work: number;
  /** What all the searches that share the memory limit hold. */
  memoryMb: number;
  /** It is 0 where a search does not count them. */
  positions: number;
  /** Of a proof or an optimization, in the objective's first part. */
  lowerBound: number | null;
  /** Of the best solution so far, in that part. */
  bestLength: number | null;
  /** That solution, as LURD. */
  bestSolution: string | null;
  /** Those of the best position. */
  boxes: number | null;
  /** How many of them are on goals. */
  boxesOnGoals: number | null;
  /** The position with the most boxes on goals that the solver has reached. It may well be lost. */
  bestPosition: string[] | null;
  // </described>
  /** Of an analysis: the answers so far. */
  partial?: Analysis;
}

type OneOrMore<Item> = Item | Item[];

/** The time counts from when the search gets a worker, and work is for each worker. */
export interface SearchOptions {
  /** Megabytes, for all its workers together. */
  memoryLimit?: number;
  /** Ends it at once. The promise then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Ends it as a limit would: the promise gives the best that was found. */
  stop?: AbortSignal;
  /** Called up to four times a second by each worker. */
  onProgress?: (progress: Progress) => void;
  // <described options of searches>
  /** Seconds for each level, preparation included; 0 means none. Default: 60. */
  timeLimit?: number;
  /**
   * Work for each level, the same on every machine; a unit is roughly a microsecond. Default:
   * none.
   */
  workLimit?: number;
  // </described>
}

export interface SeededOptions extends SearchOptions {
  /** Another seed gives another search. Default 0. */
  seed?: number;
  /** How many cores to use, each with the next seed. Default 1; 0 means all. */
  workers?: number;
}

export interface SolveOptions extends SeededOptions {
  // <described options of solve>
  /** Prove the solution shortest. */
  optimal?: "pushes" | "moves" | "pushes,moves" | "moves,pushes";
  /** The moves made so far. A solution begins with them, and a hint leads on from them. */
  moves?: string;
  /** A known solution. The answer is no worse than it, or than those that the level has stored. */
  solution?: string;
  /** Pass through these positions of the level, in order. */
  via?: OneOrMore<string>;
  /** Change search constants, for tuning. `soko solve --parameters` lists them. */
  set?: Record<string, number>;
  /** Give the statistics: each engine's work, progress and counters. */
  stats?: boolean;
  // </described>
}

export interface OptimizeOptions extends SeededOptions {
  // <described options of optimize>
  /**
   * What to save first. With several, one run keeps the best for each; `both` is moves and
   * pushes. Default: moves.
   */
  objective?: OneOrMore<
    "moves" | "pushes" | "box-lines" | "both" | "moves,pushes" | "pushes,moves"
  >;
  /** Change only the stretch from this push on, counted from 1. */
  firstPush?: number;
  /** Change only the stretch up to this push. The position after it stays as it is. */
  lastPush?: number;
  /** Shorten moves that do not solve the level too, to the same position. */
  unfinished?: boolean;
  /** Change search constants, for tuning. `soko solve --parameters` lists them. */
  set?: Record<string, number>;
  /** Give the statistics: each engine's work, progress and counters. */
  stats?: boolean;
  // </described>
}

export interface HintOptions extends SearchOptions {
  // <described options of hint>
  /** The moves made so far. A solution begins with them, and a hint leads on from them. */
  moves?: string;
  /** The last hint's plan, or any solution, in LURD. Default: a stored solution. */
  plan?: string;
  // </described>
}

export interface AnalyzeOptions extends SearchOptions {
  // <described options of analyze>
  /**
   * The designer's solution, to be tested for a short cut. Default: the stored one with the
   * fewest pushes.
   */
  intended?: string;
  /** Leave out the proofs, which are slow on large levels. */
  onlyDifficulty?: boolean;
  // </described>
}

export interface GenerateOptions extends SeededOptions {
  /** Keep this drawing's walls, and its goals if it has any. */
  outline?: BoardLike;
  /** Make harder variations of this level, not new rooms. */
  harder?: BoardLike;
  // <described options of generate>
  /** How many levels. Default: 1. */
  count?: number;
  /** Walls included. Default: 10, or 9 where a symmetry needs a middle square. */
  width?: number;
  /** The same for the rows. */
  height?: number;
  /** Default: 4, or as many as an outline has goals. */
  boxes?: number;
  /** The best solution takes at least this many moves. */
  minMoves?: number;
  /** The best solution takes at most this many moves. */
  maxMoves?: number;
  /** The best solution takes at least this many pushes. */
  minPushes?: number;
  /** The best solution takes at most this many pushes. */
  maxPushes?: number;
  /** The least difficulty, as an analysis gives it. */
  minDifficulty?: number;
  /** The most difficulty. */
  maxDifficulty?: number;
  /**
   * Spread the levels over the range of difficulty, easiest first. Its default is 3 to 10, or
   * less with fewer than 4 boxes.
   */
  ramp?: boolean;
  /** Walls and goals are the same when mirrored left to right, or turned by 180 degrees. */
  symmetry?: "mirror" | "turn";
  /** Keep rooms as they were dug, with their spare squares, and seek no idea. That is quicker. */
  loose?: boolean;
  /** Drop the walls that touch no floor, so that a board is no longer a full rectangle. */
  trim?: boolean;
  /** The collection's. Each level has it too, before its number. */
  title?: string;
  /** Whom the levels are credited to. */
  author?: string;
  /** Keep levels whose solution is not proven shortest, marked so. */
  keepUnproven?: boolean;
  /** Default: haul from 8 boxes and 60 pushes on. */
  method?: "layers" | "haul";
  /** For a harder level: the most walls and pieces to change. Default: 3. */
  changes?: number;
  // </described>
}

export interface VerifyOptions {
  // <described options of verify>
  /** Let a blocked move do nothing, as learning environments do. */
  skipBlocked?: boolean;
  // </described>
}

export type Objective = NonNullable<SolveOptions["optimal"]>;

/** What one engine did. Names of engines and counters are not promised. */
export interface EngineStatistics {
  // <described fields of EngineStatistics>
  /** `try`, `solve`, `prove`, `optimize`, `certify` or `analyze`. */
  stage: string;
  /** The engine's, or `shared` for what a stage's engines share. */
  name: string;
  /** Effort, in the units of the work limit. */
  work: number;
  /** It is 0 where an engine does not count them. */
  positions: number;
  /** Whether it found the answer. */
  settled: boolean;
  /** How near it came to one. */
  progress: Record<string, number>;
  /** What it did on the way. */
  counters: Record<string, number>;
  // </described>
}

/** Of a magnetic level, moves are pushes as in `2.3R`. */
export interface Result {
  // <described fields of Result>
  /**
   * `unsolvable` is a proof. `unknown` means that a limit or a cancellation came first, and
   * `invalid` that the level cannot be played.
   */
  status: "solved" | "unsolvable" | "unknown" | "invalid";
  /** Plain LURD, with a capital for each push. It was replayed. */
  solution: string;
  /** The solution's steps, pushes included. */
  moves: number;
  /** The solution's pushes. */
  pushes: number;
  /** What was asked for. */
  objective: "moves" | "pushes" | "moves,pushes" | "pushes,moves" | "box-lines" | null;
  /** The objective again, once the solution is proven best for it. */
  optimal: "moves" | "pushes" | "moves,pushes" | "pushes,moves" | "box-lines" | null;
  /** No solution is shorter in the objective's first part. */
  lowerBound: number | null;
  /** A fixed word for programs, such as `time_limit`, unless all went as asked. */
  reason: string;
  /** The same for people. */
  message: string;
  /** Wall time. */
  seconds: number;
  /** Effort, in the units of the work limit. */
  work: number;
  /** The squares that the message speaks of. */
  places: Place[];
  /** Its path. If one was asked for and a proof has none, the message says why. */
  certificate: string | null;
  /** Of an optimized solution: its runs of pushes in one direction. */
  boxLines: number | null;
  /** Of an optimization: the best for each objective, in order. The first is this one. */
  bests: Result[];
  /** If `stats` asked for them: where the effort went. */
  statistics: EngineStatistics[];
  // </described>
}

/** What came of some moves. The six metrics count those that were made. */
export interface Replay {
  // <described fields of Replay>
  /** The final position decides. `invalid` means that nothing could be played. */
  status: "solved" | "unfinished" | "illegal" | "invalid";
  /** The move that cannot be made, counted from 1. */
  firstIllegal: number | null;
  /** All steps. */
  moves: number;
  /** The steps that push. */
  pushes: number;
  /** Runs of pushes in one direction. */
  boxLines: number;
  /** Pushes of another box than the push before, the first included. */
  boxChanges: number;
  /** Runs of pushes. */
  pushingSessions: number;
  /** Runs of steps in one direction. */
  playerLines: number;
  /** The moves that were made, as LURD with each letter in its right case. */
  played: string;
  /**
   * Unless solved: `walk_into_wall`, `push_into_wall`, `push_into_box`, `boxes_off_goals`,
   * `bad_moves` or a fault of the level.
   */
  reason: string | null;
  /** The same for people. */
  message: string | null;
  /** After those moves, and so just before an illegal one. */
  position: string[];
  // </described>
}

/** A hint in steps, each of which gives more away. */
export interface BoxAdvice {
  // <described fields of BoxAdvice>
  /** Where the box of the next push stands. */
  box: Place;
  /** Where the plan leaves it before it turns to another box. */
  stop: Place;
  /** Where it is at the plan's end. */
  goal: Place;
  /** The moves that take it to its stop. */
  moves: string;
  // </described>
}

/** The status and the solution are about the position after the moves. */
export interface Hint extends Result {
  // <described fields of Hint>
  /** The moves up to and with the next push. It is empty if the game is won. */
  next: string;
  /** If the position is lost or unknown: a solution is known after taking back so many moves. */
  undo: number | null;
  /**
   * If it is lost: taking back fewer moves is proven not to help. It is more than all the moves
   * if the level has no solution.
   */
  undoAtLeast: number;
  /**
   * For the next call: a solution of the level through this position, or through the one after
   * `undo`.
   */
  plan: string;
  /** How the solution stands to the plan that was given. */
  planUse: "followed" | "rejoined" | "made" | null;
  /** The hint in steps, if there is a next push. */
  advice: BoxAdvice | null;
  // </described>
}

/** An answer is null if a limit came first. The solution is that with the fewest pushes so far. */
export interface Analysis extends Result {
  // <described fields of Analysis>
  /** An estimate for people: each 10 halves the share who are expected to finish. */
  difficulty: number | null;
  /** Whether the level is like those that the estimate was fitted to. */
  difficultyInRange: boolean;
  /** What the estimate is computed from. */
  measures: Record<string, number> | null;
  /** The boxes that some solution never pushes. */
  idleBoxes: Place[] | null;
  /** The floor that can be walled up, a square at a time, with the same fewest pushes. */
  spareSquares: Place[] | null;
  /** How many sequences of pushes have the fewest pushes. It may not fit 64 bits. */
  optimalSolutions: string | null;
  /**
   * Up to ten of those that really differ: a box ends on another goal, or passes a wall on its
   * other side.
   */
  differentSolutions: string[] | null;
  /** Whether there are more than those. */
  moreDifferentSolutions: boolean;
  /**
   * If a solution was intended: whether the first of those is both shorter than it and
   * different from it.
   */
  shortCut: boolean | null;
  // </described>
}

export interface GeneratedLevel extends Result {
  /** Empty unless the status is `solved`. */
  rows: string[];
  /** Set if the options spoke of difficulty. */
  difficulty: number | null;
  title: string;
  author: string;
}

/** The first level, if as many were found as `count` asks for. */
export interface Generated extends GeneratedLevel {
  /** All that were found. */
  levels: GeneratedLevel[];
}
