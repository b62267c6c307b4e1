// node native.js BACKVIEW FILE: times whole processes beside mlir-opt, and prints a row for each target.

import { execFileSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";

import { megabytes, MLIR_OPT, report, times } from "./measure.js";
import { MODULES, selectChain, weights } from "./modules.js";
import { TENSOR_FUNCTIONS, tensorKernels } from "./tensors.js";

const [backview, file] = process.argv.slice(2);
const ALL_PASSES = ["--add-out-parameter", "--canonicalize", "--cse"];

const ours = (...flags) => [backview, file, ...flags];
const theirs = (...flags) => [MLIR_OPT, file, ...flags];

console.log("Backview, then mlir-opt");
report("Read, verify, print", "ms", times(ours(), theirs()), { atLeast: 6 });
report("Read, verify, print", "MB", [ours(), theirs()].map(megabytes), { atLeast: 3 });
const cleanUp = ["--canonicalize", "--cse"];
report(cleanUp.join(" "), "ms", times(ours(...cleanUp), theirs(...cleanUp)), { atLeast: 5 });
const outParameters = [ours("--add-out-parameter"), theirs("--buffer-results-to-out-params=modify-public-functions")];
report("--add-out-parameter", "ms", times(...outParameters), { atLeast: 5 });

const bytecode = `${process.env.BENCH_FOLDER}/module.mlirbc`;
execFileSync(MLIR_OPT, [file, "--emit-bytecode", "-o", bytecode]);
const onBytecode = (...flags) => [backview, MLIR_OPT].map((tool) => [tool, bytecode, ...flags]);
report("Read bytecode, verify, print", "ms", times(...onBytecode()), { atLeast: 3 });
report("Read, verify, write bytecode", "ms", times(ours("--emit-bytecode"), theirs("--emit-bytecode")), { atLeast: 3 });
report("Read bytecode, verify, write bytecode", "ms", times(...onBytecode("--emit-bytecode")), { atLeast: 3 });
const TO_LLVM = [
  "--expand-strided-metadata",
  "--lower-affine",
  "--convert-scf-to-cf",
  "--convert-math-to-llvm",
  "--finalize-memref-to-llvm",
  "--convert-arith-to-llvm",
  "--convert-ub-to-llvm",
  "--convert-cf-to-llvm",
  "--convert-func-to-llvm",
  "--reconcile-unrealized-casts",
];
const lowerings = [ours(...TO_LLVM), theirs(...TO_LLVM)];
report("Lowering to llvm", "ms", times(...lowerings), { atLeast: 5 });
report("Lowering to llvm", "MB", lowerings.map(megabytes), { atLeast: 1 });

console.log("\nReading, verifying and printing other files, for which there is no target");
const printedWith = (flag) => execFileSync(backview, [file, flag], { maxBuffer: Infinity });
const otherFiles = {
  "The module in generic form": printedWith("--mlir-print-op-generic"),
  "The module with locations": printedWith("--mlir-print-debuginfo"),
  "32 MiB of weights": weights(32),
};
for (const [name, text] of Object.entries(otherFiles)) {
  const path = `${process.env.BENCH_FOLDER}/other.mlir`;
  writeFileSync(path, text);
  report(name, "ms", times([backview, path], [MLIR_OPT, path]));
}

// Keeping names needs steps, so that flag records them and prints only the result.
console.log(`\n${ALL_PASSES.join(" ")}: without recording steps, then with`);
report("Recording", "ms", times(ours(...ALL_PASSES), ours(...ALL_PASSES, "--keep-names")), { atMost: 2 });

function reportGrowth(shape, generate, passes, atMost = 13) {
  const commands = [20_000, 200_000].map((ops) => {
    const path = `${process.env.BENCH_FOLDER}/${ops}.mlir`;
    writeFileSync(path, generate(ops));
    return [backview, path, ...passes];
  });
  report(shape, "ms", times(...commands), { atMost });
  report(shape, "MB", commands.map(megabytes), { atMost: 11 });
}

console.log(`\n${ALL_PASSES.join(" ")}: 20,000 ops, then 200,000`);
for (const [shape, generate] of Object.entries(MODULES)) {
  reportGrowth(shape, generate, ALL_PASSES);
}

const ALIAS_PASSES = ["--promote-buffers-to-stack", "--add-out-parameter"];
console.log(`\n${ALIAS_PASSES.join(" ")}: 20,000 ops, then 200,000`);
reportGrowth("a chain of selects", selectChain, ALIAS_PASSES);

console.log("\n--apply-patterns: 20,000 ops, then 200,000");
const doublings = (ops) =>
  Array.from({ length: ops / 4 }, (_, n) => `func.func @f${n}(%x: i32) -> i32 {
  %a = arith.addi %x, %x : i32
  %b = arith.addi %a, %a : i32
  return %b : i32
}`).join("\n");
reportGrowth("many functions", doublings, ["--patterns=tests/patterns/inputs/algebra.pdll", "--apply-patterns"]);

const HEADERS = "/usr/lib/llvm-22/include";
const TOSA = `${HEADERS}/mlir/Dialect/Tosa/IR/TosaOps.td`;
if (existsSync(TOSA) && existsSync("/usr/bin/llvm-tblgen-22")) {
  console.log("\nBackview, then llvm-tblgen");
  const loads = [
    [backview, "/dev/null", "-I", HEADERS, `--dialect=${TOSA}`],
    ["llvm-tblgen-22", "--null-backend", "-I", HEADERS, TOSA],
  ];
  report("Load TosaOps.td", "ms", times(...loads));
}

const BUFFERIZE = "--one-shot-bufferize=bufferize-function-boundaries";
console.log(`\n${BUFFERIZE} on 2,000 kernels: Backview, then mlir-opt`);
const kernels = `${process.env.BENCH_FOLDER}/tensors.mlir`;
writeFileSync(kernels, tensorKernels(2000));
const bufferizing = [backview, MLIR_OPT].map((tool) => [tool, kernels, BUFFERIZE]);
report("Bufferize", "ms", times(...bufferizing), { atLeast: 5 });
report("Bufferize", "MB", bufferizing.map(megabytes), { atLeast: 1 });

console.log(`\n${BUFFERIZE}: 20,000 ops, then 200,000`);
for (const [shape, generate] of Object.entries(TENSOR_FUNCTIONS)) {
  reportGrowth(shape, generate, [BUFFERIZE], 15);
}
