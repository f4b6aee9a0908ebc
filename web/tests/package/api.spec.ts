// The package in Node.js. The page's tests are those of the package in browsers.
import { Worker } from "node:worker_threads";
import { expect, test } from "@playwright/test";
import * as soko from "soko";
import {
  corner,
  corridor,
  magneticCrowd,
  magneticTower,
  pennedIn,
  tradeOff,
  twoBoxes,
  warehouse,
} from "../levels";

const text = corridor.join("\n");
const endless = { rows: pennedIn(warehouse(100, 20)) };
const firstOf = (file: string): soko.Level => soko.read(file).levels[0] as soko.Level;

/** Options under which the signal fires at the first sign of life. */
function firing(name: "signal" | "stop", isDue: (now: soko.Progress) => unknown = () => true) {
  const controller = new AbortController();
  const onProgress = (progress: soko.Progress): void => {
    if (isDue(progress)) controller.abort(new Error("enough"));
  };
  return { [name]: controller.signal, onProgress, timeLimit: 0 };
}

test.beforeAll(soko.init);

test("files are read and written", () => {
  const collection = soko.read(`${text}\nTitle: Café\n\nSolution\nr2R\n`);
  expect(collection.levels).toMatchObject([
    { kind: "classic", rows: corridor, title: "Café", games: [{ moves: "r2R" }] },
  ]);
  for (const format of ["xsb", "sok", "slc", "jsonl"] as const) {
    expect(firstOf(soko.write(collection, format))).toMatchObject({
      rows: corridor,
      title: "Café",
    });
  }
  const levels = [...collection.levels, firstOf(magneticTower)];
  expect(() => soko.write({ levels })).toThrow("both classic and magnetic");
});

test("a file's encoding is honoured, or asked for", () => {
  const titled = (encoding: string, ...bytes: number[]): soko.Level | undefined => {
    const rows = corridor.map((row) => `<L>${row}</L>`).join("");
    const start = `<?xml version="1.0" encoding="${encoding}"?>\n<SokobanLevels><LevelCollection>`;
    const parts = [
      `${start}<Level Id="`,
      bytes,
      `">${rows}</Level></LevelCollection></SokobanLevels>`,
    ];
    return soko.read(Buffer.concat(parts.map((part) => Buffer.from(part as string)))).levels[0];
  };
  expect(titled("Shift_JIS", 0x91, 0x71, 0x8c, 0xc9)?.title).toBe("倉庫");
  expect(titled("windows-1251", 0xdf, 0xf9)?.title).toBe("Ящ");
  expect(titled("windows-1252", 0x80, 0xe9)?.title).toBe("€é");
  expect(() => titled("no-such", 0xe9)).toThrow("'no-such' is not known");

  const bytes = Buffer.from(`${corridor.join("\n")}\nTitle: \x91\x71\x8c\xc9\x94\xd4`, "latin1");
  expect(() => soko.read(bytes)).toThrow("line 5 is in another encoding");
  expect(() => soko.read(bytes, { encoding: "utf-8" })).toThrow("line 5 is not valid");
  expect(soko.read(bytes, { encoding: "shift_jis" }).levels[0]?.title).toBe("倉庫番");
});

test("the rules are answered at once", () => {
  expect(soko.play(text, "rrrr")).toMatchObject({ moves: "rRR", pushes: 2, solved: false });
  expect(soko.play(text, "rrrr").illegal).toContain("move 4");
  expect(soko.walk(text, { row: 1, column: 4 })).toHaveLength(5);
  expect(soko.carry(text, { row: 1, column: 3 }, { row: 1, column: 5 }, "d")).toMatch(/^..RR$/);
  expect(soko.carry(text, { row: 1, column: 2 }, { row: 1, column: 5 })).toBeNull();
  expect(soko.findDeadlock(soko.play({ rows: twoBoxes }, "RRR"))?.places).toEqual([
    { row: 2, column: 5 },
  ]);
  expect(soko.deadSquares(text)).toHaveLength(6);
  expect(soko.inspect("#$.#").fault?.message).toBe("no player");
});

test("levels are solved, proven and shortened", async () => {
  expect(await soko.solve(text)).toMatchObject({ status: "solved", moves: 3, pushes: 2 });
  expect(await soko.solve(text, { moves: "rR" })).toMatchObject({ solution: "rRR" });
  expect(await soko.solve({ rows: twoBoxes }, { moves: "RRR" })).toMatchObject({
    status: "unsolvable",
  });
  expect(await soko.solve(tradeOff, { optimal: "moves" })).toMatchObject({
    moves: 15,
    optimal: "moves",
  });
  expect(await soko.solve(tradeOff, { optimal: "pushes" })).toMatchObject({ pushes: 4 });
  expect(await soko.solve(firstOf(magneticTower))).toMatchObject({ pushes: 2, optimal: "pushes" });
  expect((await soko.optimize({ rows: corner }, "udduRurDD")).solution).toBe("RurDD");
});

test("one run keeps the best for several metrics", async () => {
  const { bests } = await soko.optimize(tradeOff, tradeOff.moves, {
    objective: ["moves", "pushes", "box-lines"],
  });
  expect([bests[0]?.moves, bests[1]?.pushes, bests[2]?.boxLines]).toEqual([15, 4, 3]);
});

test("a level is analysed, and made harder", async () => {
  const analysis = await soko.analyze("######\n#@$ .#\n#*  ##\n######", { intended: "RR" });
  expect(analysis).toMatchObject({
    idleBoxes: [{ row: 2, column: 1 }],
    spareSquares: [2, 3].map((column) => ({ row: 2, column })),
    optimalSolutions: "1",
    differentSolutions: ["RR"],
    shortCut: false,
  });
  await expect(soko.analyze(firstOf(magneticTower))).rejects.toThrow("only for classic");

  const before = await soko.analyze({ rows: twoBoxes }, { onlyDifficulty: true });
  const harder = await soko.generate({ harder: { rows: twoBoxes } });
  expect(harder.difficulty).toBeGreaterThan(before.difficulty ?? Infinity);
  expect((await soko.analyze(harder)).difficulty).toBe(harder.difficulty);
});

test("hints follow their plan", async () => {
  const plan = "urDldRurD";
  expect(await soko.hint({ rows: corner }, { moves: "urD", plan })).toMatchObject({
    next: "ldR",
    plan,
    advice: { box: { row: 3, column: 2 }, goal: { row: 4, column: 3 }, moves: "ldRurD" },
  });
  expect(await soko.hint({ rows: twoBoxes }, { moves: "RRRu" })).toMatchObject({ undo: 2 });
});

test("a seed decides a generated level", async () => {
  const recipe = { width: 7, height: 7, boxes: 2, minPushes: 6, seed: 3 };
  const [first, again, other] = await Promise.all(
    [recipe, recipe, { ...recipe, seed: 4 }].map((options) => soko.generate(options)),
  );
  expect(again?.rows).toEqual(first?.rows);
  expect(other?.rows).not.toEqual(first?.rows);
  expect(first && soko.play(first, first.solution)).toMatchObject({ solved: true });
  expect(first?.pushes).toBeGreaterThanOrEqual(6);
});

test("a ramp is generated whole, in an outline", async () => {
  const outline = "#######\n#     #\n#  #  #\n#     #\n#     #\n#######";
  const { levels } = await soko.generate({
    outline,
    boxes: 2,
    count: 2,
    ramp: true,
    title: "Yard",
  });
  expect(levels.map(({ title }) => title)).toEqual(["Yard 1", "Yard 2"]);
  expect(levels[1]?.difficulty).toBeGreaterThan(levels[0]?.difficulty ?? Infinity);
  expect(levels[0]?.rows.join("\n").replace(/[$.@+]/g, " ")).toBe(outline);
});

test("bad input is refused in so many words", async () => {
  expect(await soko.solve("#$.#")).toMatchObject({ status: "invalid", reason: "no_player" });
  expect((await soko.solve(text, { moves: "ru" })).message).toContain("move 2");
  expect((await soko.solve(firstOf(magneticTower), { moves: "3.1R" })).message).toContain("push 1");
  await expect(soko.solve("#@!.#")).rejects.toThrow("row 1, column 3");
  await expect(soko.solve(text, { optimal: "fun" as never })).rejects.toThrow("not 'fun'");
  await expect(soko.solve(text, { timeLimit: NaN })).rejects.toThrow("timeLimit must be");
  await expect(soko.solve(text, { workers: 1.5 })).rejects.toThrow("workers must be");
  await expect(soko.solve(7 as never)).rejects.toThrow("a board is XSB text");
  await expect(soko.generate({ boxes: 500 })).rejects.toThrow("box");
});

test("a limit or a stop gives the best so far, and an abort rejects", async () => {
  expect(await soko.solve(endless, { workLimit: 1000 })).toMatchObject({
    status: "unknown",
    reason: "work_limit",
  });
  const room = { rows: warehouse(20, 3) };
  const options = firing("stop", ({ bestLength }) => bestLength);
  const stopped = await soko.solve(room, { ...options, optimal: "moves" });
  expect(stopped).toMatchObject({ status: "solved", optimal: null });
  expect(soko.play(room, stopped.solution).solved).toBe(true);
  expect(await soko.solve(firstOf(magneticCrowd), firing("stop"))).toMatchObject({
    reason: "cancelled",
  });

  await expect(soko.solve(endless, firing("signal"))).rejects.toThrow("enough");
  await expect(soko.hint(text, { signal: AbortSignal.abort() })).rejects.toThrow("aborted");
});

test("a magnetic search that is ended gives the shortest stored solution", async () => {
  const stored = ["2.2R2.3L2.2R1.2R", "1.2R", "no pushes", "2.2R1.2R"];
  const games = stored.map((moves) => ({ title: "Solution", moves, notes: "" }));
  const puzzle = { ...firstOf(magneticTower), games };
  const stop = AbortSignal.abort();
  expect(await soko.solve(puzzle, { stop })).toMatchObject({
    status: "solved",
    solution: "2.2R1.2R",
    pushes: 2,
    optimal: null,
    reason: "cancelled",
  });
  const elsewhere = await soko.solve(puzzle, { stop, moves: "1.2R" });
  expect(elsewhere.status).toBe("unknown");
});

test("many searches take turns, and one that waits can be aborted", async () => {
  const controller = new AbortController();
  const searches = Array.from({ length: 300 }, (_, index) =>
    soko.solve(`@$${" ".repeat(index % 7)}.`, {
      signal: index === 290 ? controller.signal : undefined,
    }),
  );
  controller.abort();
  const ends = await Promise.allSettled(searches);
  expect(ends.map((end) => (end.status === "fulfilled" ? end.value.pushes : "aborted"))).toEqual(
    ends.map((_, index) => (index === 290 ? "aborted" : (index % 7) + 1)),
  );
});

test("several workers search with different seeds, and show the best position", async () => {
  const seeds: unknown[] = [];
  const send = Object.getOwnPropertyDescriptor(Worker.prototype, "postMessage") ?? {};
  Worker.prototype.postMessage = function (command: { request?: { options: { seed: number } } }) {
    if (command.request) seeds.push(command.request.options.seed);
    Reflect.apply(send.value as () => void, this, [command]);
  };
  let best: string[] | null = null;
  const options = firing("stop", ({ bestPosition }) => (best = bestPosition) && seeds.length > 1);
  const result = await soko
    .solve({ rows: pennedIn(warehouse(60, 10)) }, { ...options, workers: 2, seed: 5 })
    .finally(() => Object.defineProperty(Worker.prototype, "postMessage", send));
  expect([result.reason, seeds]).toEqual(["cancelled", [5, 6]]);
  expect(best).toHaveLength(44);
});
