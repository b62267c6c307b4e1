// Timing whole processes, and holding a pair of figures against a target.

import { execFileSync, spawnSync } from "node:child_process";

export const MLIR_OPT = "mlir-opt-22";
/** Ten times the input may take this many times as long. */
export const GROWTH = 13;

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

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

/** The commands take turns, so that a busy machine slows both alike. */
export function times(commands, count = 11) {
  const rounds = Array.from({ length: count }, () => commands.map(milliseconds));
  return commands.map((_, column) => median(rounds.map((round) => round[column])));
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
