// The modules that the benchmarks read. Each grows in one way, and has about `ops` ops.

/** The passes that all of `MODULES` have work for. */
export const ALL_PASSES = ["--add-out-parameter", "--canonicalize", "--cse"];

const range = (count) => Array.from({ length: Math.round(count) }, (_, index) => index);
const SHAPES = [
  [4, 8],
  [16, 3],
  [2, 64],
  [8, 32],
  [32, 5],
];
const ARITHMETIC = ["mulf", "addf", "maximumf", "subf", "divf", "addf", "minimumf"];
const OPS_PER_NEST = 30;

/** A loop nest that fills `%buffer<n>` from `source`. It has a repeated op, a dead one and two that fold. */
function nest(n, source, [rows, columns]) {
  const type = `memref<${rows}x${columns}xf32>`;
  const chain = range(13).map((k) => {
    const op = ARITHMETIC[(n + 3 * k) % ARITHMETIC.length];
    return `      %x${k + 2} = arith.${op} %x${k + 1}, %x${(7 * n + k * k) % (k + 1)} : f32`;
  });
  return `  %zero${n} = arith.constant 0 : index
  %one${n} = arith.constant 1 : index
  %rows${n} = arith.constant ${rows} : index
  %columns${n} = arith.constant ${columns} : index
  %buffer${n} = memref.alloc() {alignment = 64 : i64} : ${type}
  scf.for %i = %zero${n} to %rows${n} step %one${n} {
    scf.for %j = %zero${n} to %columns${n} step %one${n} {
      %row = arith.muli %i, %one${n} : index
      %column = arith.addi %j, %zero${n} : index
      %x0 = memref.load ${source}[%row, %j] : ${type}
      %x1 = memref.load %weights[%i, %column] : ${type}
${chain.join("\n")}
      %again = arith.${ARITHMETIC[n % ARITHMETIC.length]} %x1, %x0 : f32
      %unused = arith.negf %x5 : f32
      %result = arith.addf %x14, %again : f32
      memref.store %result, %buffer${n}[%i, %j] : ${type}
    }
  }`;
}

function kernel(name, first, nests) {
  const [rows, columns] = SHAPES[first % SHAPES.length];
  const [grid, flat] = [`memref<${rows}x${columns}xf32>`, `memref<${rows * columns}xf32>`];
  const body = range(nests).map((k) => nest(first + k, k ? `%buffer${first + k - 1}` : "%input", [rows, columns]));
  return `func.func @${name}(%input: ${grid}, %weights: ${grid}) -> ${flat} {
${body.join("\n")}
  %flat = memref.collapse_shape %buffer${first + body.length - 1} [[0, 1]] : ${grid} into ${flat}
  return %flat : ${flat}
}
`;
}

function manyBlocks(ops) {
  const block = (n) => `^head${n}(%x${n}: i32):
  %small${n} = arith.cmpi slt, %x${n}, %limit : i32
  cf.cond_br %small${n}, ^grow${n}, ^head${n + 1}(%x${n} : i32)
^grow${n}:
  %grown${n} = arith.muli %x${n}, %limit : i32
  cf.br ^head${n + 1}(%grown${n} : i32)`;
  const blocks = range(ops / 4).map(block);
  return `func.func @blocks(%x: i32, %limit: i32) -> i32 {
  cf.br ^head0(%x : i32)
${blocks.join("\n")}
^head${blocks.length}(%last: i32):
  return %last : i32
}
`;
}

function manyUses(ops) {
  const stores = range(ops / 2).map(
    (n) => `  %x${n + 1} = arith.addf %x${n}, %x0 : f32\n  memref.store %x${n + 1}, %buffer[%i] : memref<8xf32>`,
  );
  return `func.func @uses(%x0: f32, %i: index) -> memref<8xf32> {
  %buffer = memref.alloc() : memref<8xf32>
${stores.join("\n")}
  return %buffer : memref<8xf32>
}
`;
}

function manyResults(ops) {
  const numbers = range(ops / 2);
  const types = numbers.map(() => "memref<f32>").join(", ");
  const body = numbers.map((n) => `  %b${n} = memref.alloc() : memref<f32>\n  memref.store %x, %b${n}[] : memref<f32>`);
  return `func.func @results(%x: f32) -> (${types}) {
${body.join("\n")}
  return ${numbers.map((n) => `%b${n}`).join(", ")} : ${types}
}
`;
}

/** Each select may be any of the allocations before it, so the sets of aliases grow with the square of the chain. */
export function selectChain(ops) {
  const link = (n) => `  %b${n} = memref.alloc() : memref<f32>
  %s${n + 1} = arith.select %c, %s${n}, %b${n} : memref<f32>
  memref.store %x, %s${n + 1}[] : memref<f32>`;
  const links = range(ops / 3).map(link);
  return `func.func @selects(%c: i1, %x: f32) -> memref<f32> {
  %s0 = memref.alloc() : memref<f32>
${links.join("\n")}
  return %s${links.length} : memref<f32>
}
`;
}

/** Globals of one MiB each, in hex, as a model's weights are printed. */
export function weights(count) {
  const bytes = (n) => Buffer.alloc(1 << 20).map((_, index) => Math.imul(index + n, 0x9e3779b1) >>> 24);
  const global = (n) => `memref.global constant @w${n} : memref<512x512xf32> = dense<"0x${bytes(n).toString("hex")}">\n`;
  return range(count).map(global).join("");
}

/** Globals of 131,072 floats each, as a converter of models writes them. */
export function decimalWeights(count) {
  const number = (index) => (Math.imul(index, 0x9e3779b1) / 2 ** 34).toExponential(6);
  const row = (first) => `[${range(256).map((column) => number(first + column)).join(", ")}]`;
  const rows = (n) => range(512).map((index) => row((n * 512 + index) * 256));
  return range(count)
    .map((n) => `memref.global constant @w${n} : memref<512x256xf32> = dense<[${rows(n).join(", ")}]>\n`)
    .join("");
}

/** One function of `count` loops, each with a bound of its own. */
export function affineLoops(count) {
  const loop = (n) => `  affine.for %i = 0 to ${n + 2} {
    %x = affine.load %buffer[%i] : memref<?xf32>
    %y = arith.addf %x, %x : f32
    affine.store %y, %buffer[%i] : memref<?xf32>
  }\n`;
  return `func.func @loops(%buffer: memref<?xf32>) {\n${range(count).map(loop).join("")}  return\n}\n`;
}

/** Each function has work for `cse`, and calls the one before it. */
export function callChain(count) {
  const link = (n) => `func.func @f${n + 1}(%x: i32) -> i32 {
  %a = arith.muli %x, %x : i32
  %b = arith.muli %x, %x : i32
  %sum = arith.addi %a, %b : i32
  %y = call @f${n}(%sum) : (i32) -> i32
  return %y : i32
}\n`;
  return `func.func @f0(%x: i32) -> i32 {\n  return %x : i32\n}\n${range(count).map(link).join("")}`;
}

export const MODULES = {
  "many functions": (ops) =>
    range(ops / (OPS_PER_NEST + 3))
      .map((n) => kernel(`kernel${n}`, n, 1))
      .join(""),
  "one long function": (ops) => kernel("kernel", 0, ops / OPS_PER_NEST),
  "many blocks": manyBlocks,
  "many uses of one value": manyUses,
  "many results": manyResults,
};
