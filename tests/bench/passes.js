// node passes.js BACKVIEW [FILTER]: times every pass on a module and on one of ten times the size, which grows by many
// functions and then by one long one.

import { execFileSync } from "node:child_process";

import { GROWTH, report, saved, times } from "./measure.js";
import { SHAPES, STRETCHES } from "./stretches.js";

const [backview, filter = ""] = process.argv.slice(2);
const COPIES = [1000, 10_000];

const BUFFERIZED = ["convert-elementwise-to-linalg", "one-shot-bufferize=bufferize-function-boundaries"];
const WITH_OWNERS = ["ownership-based-buffer-deallocation"];
const SCRIPT = `module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions { transform.apply_patterns.canonicalization } : !transform.any_op
    transform.yield
  }
}`;

/** The passes, the stretch that they run on, and what prepares it: earlier passes, more text, flags or a visibility. */
const WORK = [
  ["canonicalize cse arith-expand convert-arith-to-llvm convert-arith-to-emitc", "scalars"],
  ["apply-patterns", "scalars", { flags: ["--patterns=tests/patterns/inputs/algebra.pdll"] }],
  ["transform-interpreter test-transform-dialect-erase-schedule", "scalars", { text: SCRIPT }],
  ["form-expressions", "scalars", { after: ["arith-expand", "convert-arith-to-emitc"] }],
  ["convert-math-to-llvm convert-math-to-libm convert-math-to-emitc convert-ub-to-llvm convert-index-to-llvm", "math"],
  ["inline symbol-dce convert-func-to-llvm convert-func-to-emitc llvm-request-c-wrappers", "calls"],
  ["lower-affine loop-invariant-code-motion add-out-parameter buffer-loop-hoisting", "loops"],
  ["buffer-results-to-out-params", "loops", { visibility: "private" }],
  ["convert-scf-to-cf convert-scf-to-emitc convert-memref-to-emitc convert-to-emitc", "loops", { after: ["lower-affine"] }],
  ["finalize-memref-to-llvm convert-cf-to-llvm convert-to-llvm", "loops", { after: ["lower-affine", "convert-scf-to-cf"] }],
  ["reconcile-unrealized-casts", "loops", { after: ["lower-affine", "finalize-memref-to-llvm", "convert-func-to-llvm"] }],
  ["buffer-hoisting promote-buffers-to-stack memref-copy-to-loops convert-bufferization-to-memref", "branches"],
  ["ownership-based-buffer-deallocation buffer-deallocation-pipeline", "branches"],
  ["buffer-deallocation-simplification bufferization-lower-deallocations", "branches", { after: WITH_OWNERS }],
  ["expand-realloc expand-strided-metadata fold-memref-alias-ops memref-expand", "views"],
  ["convert-elementwise-to-linalg linalg-generalize-named-ops empty-tensor-to-alloc-tensor eliminate-empty-tensors", "tensors"],
  ["one-shot-bufferize linalg-fuse-elementwise-ops", "tensors", { after: BUFFERIZED.slice(0, 1) }],
  ["convert-linalg-to-loops convert-linalg-to-affine-loops", "tensors", { after: BUFFERIZED }],
  ["drop-equivalent-buffer-results", "updates", { after: BUFFERIZED, visibility: "private" }],
  ["convert-vector-to-scf lower-vector-mask lower-vector-multi-reduction convert-vector-to-llvm", "vectors"],
];

const output = (flags, input) => execFileSync(backview, flags, { input, encoding: "utf8", maxBuffer: Infinity, stdio: "pipe" });

const listed = output(["--help"]).split("\nPasses:\n")[1].matchAll(/^ +--([\w-]+)\[=<OPTIONS>\]/gm);
const covered = WORK.flatMap(([passes]) => passes.split(" "));
const missing = [...listed].map((match) => match[1]).filter((pass) => !covered.includes(pass));
if (missing.length > 0) throw new Error(`no row of WORK has ${missing.join(", ")}`);

for (const [shape, grow] of Object.entries(SHAPES)) {
  console.log(`\nEach pass on ${shape}: ${COPIES.join(" stretches, then ")}`);
  for (const [passes, stretch, { after = [], text = "", flags = [], visibility = "" } = {}] of WORK) {
    const wanted = passes.split(" ").filter((pass) => `${pass}, ${shape}`.includes(filter));
    if (wanted.length === 0) continue;
    const inputs = COPIES.map((count) => {
      const program = output(after.map((pass) => `--${pass}`), grow(STRETCHES[stretch], count, visibility) + text);
      return { path: saved(`${count}.mlir`, program), program };
    });
    for (const pass of wanted) {
      const commands = inputs.map(({ path }) => [backview, path, `--${pass}`, ...flags]);
      if (output(commands[0].slice(1)) === inputs[0].program) throw new Error(`${pass} has no work in "${stretch}"`);
      report(pass, "ms", times(commands, 7), { atMost: GROWTH });
    }
  }
}
