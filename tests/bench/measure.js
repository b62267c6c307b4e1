// Timing whole processes, and holding a pair of figures against a target.

import { execFileSync, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";

export const MLIR_OPT = "mlir-opt-22";
/** Ten times the input may take this many times as long. */
export const GROWTH = 13;

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/** Writes a file into the folder that scripts/bench provides, and gives its path. */
export function saved(name, text) {
  const path = `${process.env.BENCH_FOLDER}/${name}`;
  writeFileSync(path, text);
  return path;
}

function milliseconds([tool, ...flags]) {
  const start = performance.now();
  execFileSync(tool, [...flags, "-o", "/dev/null"], { stdio: "ignore" });
  return performance.now() - start;
}

/** The most memory that was resident, as GNU time reports it. */
export function megabytes(command) {
  const { stderr } = spawnSync("time", ["-f", "%M", ...command, "-o", "/dev/null"], { encoding: "utf8" });
  return Number(stderr.trim().split("\n").at(-1)) / 1024;
}

const least = (numbers) => Math.min(...numbers);

/** The least time of each command, since a busy machine only ever adds to one, or what else `pick` gives. They take turns. */
export function times(commands, count = 11, pick = least) {
  const rounds = Array.from({ length: count }, () => commands.map(milliseconds));
  return commands.map((_, column) => pick(rounds.map((round) => round[column])));
}

export function report(work, unit, [first, second], { atLeast = 0, atMost = Infinity } = {}) {
  const ratio = second / first;
  const isMet = ratio >= atLeast && ratio <= atMost;
  const target = atLeast ? `at least ${atLeast}` : atMost < Infinity ? `at most ${atMost}` : "";
  const verdict = target && `${target}: ${isMet ? "met" : "NOT MET"}`;
  const figures = `${first.toFixed(0)} and ${second.toFixed(0)} ${unit}`;
  console.log(`${work.padEnd(44)} ${figures.padEnd(20)} ratio ${ratio.toFixed(1).padEnd(5)} ${verdict}`);
  if (!isMet) process.exitCode = 1;
}
