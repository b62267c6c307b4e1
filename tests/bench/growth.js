// node growth.js BACKVIEW: times whole processes on an input and on one of ten times the size, for inputs of many shapes.

import { spawnSync } from "node:child_process";

import { GROWTH, megabytes, report, saved, times } from "./measure.js";
import { affineLoops, ALL_PASSES, callChain, MODULES, selectChain } from "./modules.js";
import { BUFFERIZE, TENSOR_FUNCTIONS } from "./tensors.js";

const [backview] = process.argv.slice(2);

function logOfLowering(loops) {
  const flags = ["--lower-affine", "--mlir-print-ir-before-all", "--mlir-print-ir-after-all", "-o", "/dev/null"];
  return spawnSync(backview, flags, { input: affineLoops(loops), maxBuffer: Infinity }).stderr;
}

/** The flags, the smaller size with its unit, the shapes, and by how much the time may grow. */
const WORK = [
  [ALL_PASSES, [20_000, "ops"], MODULES],
  [["--promote-buffers-to-stack", "--add-out-parameter"], [20_000, "ops"], { "a chain of selects": selectChain }],
  [[BUFFERIZE], [20_000, "ops"], TENSOR_FUNCTIONS, 15],
  [["--lower-affine", "--print-steps"], [100, "loops"], { "one function": affineLoops }],
  [["--lower-affine", "--convert-scf-to-cf", "--print-steps"], [1000, "loops"], { "one function": affineLoops }],
  [["--read-dump", "--print-steps"], [3000, "loops"], { "a log of one function": logOfLowering }],
  [["--cse", "--check"], [150, "calls"], { "a chain of calls": callChain }],
];

for (const [flags, [size, unit], shapes, atMost = GROWTH] of WORK) {
  console.log(`\n${flags.join(" ")}: ${size} ${unit}, then ${10 * size}`);
  for (const [shape, generate] of Object.entries(shapes)) {
    const commands = [size, 10 * size].map((count) => [backview, saved(`${count}.mlir`, generate(count)), ...flags]);
    report(shape, "ms", times(commands), { atMost });
    report(shape, "MB", commands.map(megabytes), { atMost: 11 });
  }
}
