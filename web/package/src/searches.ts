// What takes long, and so runs in workers. An unplayable board or an illegal move gives the status
// `invalid`; text that is no board, or an option that makes no sense, rejects.
import { blankAnalysis, blankHint } from "./blanks.js";
import { boardOf, bytesOf, call, init } from "./core.js";
import { inTurn, runInWorker } from "./pool.js";
import { checkCounts, race } from "./race.js";
import { play, unpackMoves } from "./rules.js";
import type * as types from "./types.js";
import type { BoardLike, Result } from "./types.js";

/** As read(), for a file so large that the caller should not wait for it. */
export async function readInWorker(
  file: string | Uint8Array,
  { signal, encoding = "" }: { signal?: AbortSignal; encoding?: string } = {},
): Promise<types.Collection> {
  const request = { encoding: typeof file === "string" ? "" : encoding };
  const order = { name: "read", request, bytes: bytesOf(file) };
  return (await inTurn(signal, () => runInWorker(order, { signal }))) as types.Collection;
}

function classicBoardOf(given: BoardLike): types.Board {
  const board = boardOf(given);
  if (board.kind !== "classic") throw new TypeError("this is only for classic levels");
  return board;
}

const gamesOf = (board: BoardLike): readonly types.StoredGame[] =>
  typeof board === "string" ? [] : (board.games ?? []);

/** A magnetic search that is ended has nothing to show, and a stop ends its worker too. */
async function withStoredPushes(ended: Result, board: BoardLike, made = ""): Promise<Result> {
  await init();
  const games = gamesOf(board).flatMap(({ moves }) => {
    try {
      const game = play(board, moves);
      return game.solved && game.moves.startsWith(unpackMoves(made, "magnetic")) ? [game] : [];
    } catch {
      return []; // What cannot be read is no solution.
    }
  });
  const [best] = games.sort((first, second) => first.pushes - second.pushes);
  if (!best) return ended;
  const { moves: solution, pushes } = best;
  return { ...ended, status: "solved", solution, moves: pushes, pushes };
}

/** A proof uses one worker. A magnetic search that meets no limit finds the fewest pushes. */
export async function solve(board: BoardLike, options: types.SolveOptions = {}): Promise<Result> {
  const request = { ...boardOf(board), games: gamesOf(board) };
  const isDeaf = request.kind === "magnetic";
  const result = await race<Result>(
    { name: isDeaf ? "solveMagnetic" : "solve", request, blank: {}, isDeaf },
    isDeaf || options.optimal ? { ...options, workers: 1 } : options,
  );
  const mayHoldBetter = isDeaf && result.status === "unknown" && request.games.length > 0;
  return mayHoldBetter ? withStoredPushes(result, board, options.moves) : result;
}

/** The next push, or the way back from a lost position. */
export async function hint(board: BoardLike, options: types.HintOptions = {}): Promise<types.Hint> {
  const request = { ...boardOf(board), games: gamesOf(board) };
  const isDeaf = request.kind === "magnetic";
  return race<types.Hint>(
    { name: isDeaf ? "hintMagnetic" : "hint", request, blank: blankHint, isDeaf },
    { ...options, workers: 1 },
  );
}

/**
 * Shortens a classic solution. Whenever it ends, the result is no worse than what was given. Several
 * objectives are worked on side by side, by one worker.
 */
export async function optimize(
  board: BoardLike,
  solution: string,
  options: types.OptimizeOptions = {},
): Promise<Result> {
  const request = { ...classicBoardOf(board), games: gamesOf(board), moves: solution };
  const objectives = [options.objective ?? "moves"].flat();
  const isForOne = objectives.length === 1 && objectives[0] !== "both";
  const lengthOf = ({ objective, moves, pushes, boxLines }: Result): number => {
    const first = objective?.startsWith("pushes") ? pushes : moves;
    return (objective === "box-lines" ? (boxLines ?? 0) : first) * 2 ** 26 + moves + pushes;
  };
  return race<Result>(
    { name: "optimize", request, blank: {}, lengthOf },
    isForOne ? options : { ...options, workers: 1 },
  );
}

/** How hard a classic level is, what in it does nothing, and whether it has a short cut. */
export async function analyze(
  board: BoardLike,
  options: types.AnalyzeOptions = {},
): Promise<types.Analysis> {
  const request = { ...classicBoardOf(board), games: gamesOf(board) };
  return race<types.Analysis>(
    { name: "analyze", request, blank: blankAnalysis },
    { ...options, workers: 1 },
  );
}

/** Replays plain moves on a classic board, and measures them. It answers at once, after init(). */
export function verify(
  board: BoardLike,
  moves: string,
  options: types.VerifyOptions = {},
): types.Replay {
  return call("verify", { ...classicBoardOf(board), moves, options }) as types.Replay;
}

/** New levels, each with a shortest solution. With one worker, the options decide which. */
export async function generate(options: types.GenerateOptions = {}): Promise<types.Generated> {
  // JSON would turn what is not finite into null.
  const numbers = Object.entries(options).filter(([, value]) => typeof value === "number");
  checkCounts(Object.fromEntries(numbers), { whole: false });
  const [harder, outline] = [options.harder, options.outline].map((board) =>
    board === undefined ? undefined : classicBoardOf(board),
  );
  const plain: types.GenerateOptions = { ...options, harder, outline };
  const blank = { rows: [], difficulty: null, title: "", author: "", levels: [] };
  return race<types.Generated>({ name: "generate", request: {}, blank, isDeaf: true }, plain);
}
