// node native.js BACKVIEW FILE: times whole processes beside mlir-opt, and prints a row for each target.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";

import { megabytes, MLIR_OPT, report, saved, times } from "./measure.js";
import { ALL_PASSES, decimalWeights, weights } from "./modules.js";
import { BUFFERIZE, tensorKernels } from "./tensors.js";

const [backview, file] = process.argv.slice(2);

const ours = (...flags) => [backview, file, ...flags];
const theirs = (...flags) => [MLIR_OPT, file, ...flags];

console.log("Backview, then mlir-opt");
report("Read, verify, print", "ms", times([ours(), theirs()]), { atLeast: 7 });
report("Read, verify, print", "MB", [ours(), theirs()].map(megabytes), { atLeast: 3 });
const cleanUp = ["--canonicalize", "--cse"];
report(cleanUp.join(" "), "ms", times([ours(...cleanUp), theirs(...cleanUp)]), { atLeast: 6 });
const outParameters = [ours("--add-out-parameter"), theirs("--buffer-results-to-out-params=modify-public-functions")];
report("--add-out-parameter", "ms", times(outParameters), { atLeast: 5 });

const bytecode = `${process.env.BENCH_FOLDER}/module.mlirbc`;
execFileSync(MLIR_OPT, [file, "--emit-bytecode", "-o", bytecode]);
const onBytecode = (...flags) => [backview, MLIR_OPT].map((tool) => [tool, bytecode, ...flags]);
report("Read bytecode, verify, print", "ms", times(onBytecode()), { atLeast: 3 });
report("Read, verify, write bytecode", "ms", times([ours("--emit-bytecode"), theirs("--emit-bytecode")]), { atLeast: 3 });
report("Read bytecode, verify, write bytecode", "ms", times(onBytecode("--emit-bytecode")), { atLeast: 3 });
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
report("Lowering to llvm", "ms", times(lowerings, 5), { atLeast: 5 });
report("Lowering to llvm", "MB", lowerings.map(megabytes), { atLeast: 1 });

console.log("\nReading, verifying and printing other files");
const printedWith = (flag) => execFileSync(backview, [file, flag], { maxBuffer: Infinity });
const otherFiles = [
  ["The module in generic form", printedWith("--mlir-print-op-generic"), 5],
  ["The module with locations", printedWith("--mlir-print-debuginfo"), 5],
  ["A million decimal weights", decimalWeights(8), 5],
  ["32 MiB of weights in hex", weights(32)],
];
for (const [name, text, atLeast] of otherFiles) {
  const path = saved("other.mlir", text);
  report(name, "ms", times([backview, MLIR_OPT].map((tool) => [tool, path])), { atLeast });
}

// Keeping names needs steps, so that flag records them and prints only the result.
console.log(`\n${ALL_PASSES.join(" ")}: without recording steps, then with`);
report("Recording", "ms", times([ours(...ALL_PASSES), ours(...ALL_PASSES, "--keep-names")]), { atMost: 2 });

const HEADERS = "/usr/lib/llvm-22/include";
const TOSA = `${HEADERS}/mlir/Dialect/Tosa/IR/TosaOps.td`;
if (existsSync(TOSA) && existsSync("/usr/bin/llvm-tblgen-22")) {
  console.log("\nBackview, then llvm-tblgen");
  const loads = [
    [backview, "/dev/null", "-I", HEADERS, `--dialect=${TOSA}`],
    ["llvm-tblgen-22", "--null-backend", "-I", HEADERS, TOSA],
  ];
  report("Load TosaOps.td", "ms", times(loads));
}

console.log(`\n${BUFFERIZE} on 2,000 kernels: Backview, then mlir-opt`);
const kernels = saved("tensors.mlir", tensorKernels(2000));
const bufferizing = [backview, MLIR_OPT].map((tool) => [tool, kernels, BUFFERIZE]);
report("Bufferize", "ms", times(bufferizing), { atLeast: 5 });
report("Bufferize", "MB", bufferizing.map(megabytes), { atLeast: 1 });
