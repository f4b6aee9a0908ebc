// features_in_node.mjs PACKAGE JOB FILE: does a job of features.py, and prints its CPU seconds.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [packagePath, job, file] = process.argv.slice(2);
const soko = await import(pathToFileURL(packagePath));
await soko.init();
await soko.solve("#@$.#"); // Starts the worker.

const levels = () => soko.read(readFileSync(file)).levels;
const forEachLevel = (call) => async () => {
  for (const [index, level] of levels().entries()) await call(level, index);
};
const request = { width: 9, height: 9, boxes: 3, minMoves: 25 };
const jobs = {
  magnetic: forEachLevel((level) => soko.solve(level)),
  solve: forEachLevel((level) => soko.solve(level)),
  prove: forEachLevel((level) => soko.solve(level, { optimal: "moves" })),
  verify: forEachLevel((level) => soko.verify(level, level.games[0].moves)),
  optimize: forEachLevel((level) => soko.optimize(level, level.games[0].moves)),
  hint: forEachLevel((level) => soko.hint(level)),
  analyze: forEachLevel((level) => soko.analyze(level)),
  generate: forEachLevel((_, seed) => soko.generate({ ...request, seed })),
  read: levels,
  write: () => soko.write({ levels: levels() }, "slc"),
  draw: forEachLevel((level) => [soko.terrain(level), soko.pieces(level)]),
};

const before = process.cpuUsage();
await jobs[job]();
const { user, system } = process.cpuUsage(before);
console.log((user + system) / 1e6);
