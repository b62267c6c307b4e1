// Short programs that go past the costly limits of docs/limits.md.

const lines = (count, line) => Array.from({ length: count }, (_, index) => `${line(index)}\n`).join("");
const inFunction = (body, name = "@f") => `func.func ${name}(%i: index, %m: memref<index>) {\n${body}\nreturn\n}\n`;
const call = (name) => `call ${name}(%i, %m) : (index, memref<index>) -> ()\n`;
const store = (value, attributes = "") => `memref.store ${value}, %m[] ${attributes} : memref<index>`;

/** Each function calls the one before it twice, and the first has `body`. */
export function doubling(levels, body = store("%i")) {
  const twice = (level) => inFunction(call(`@f${level}`).repeat(2), `private @f${level + 1}`);
  return inFunction(body, "private @f0") + lines(levels, twice) + inFunction(call(`@f${levels}`));
}

/** Each use of the map is lowered to 2,000 ops. */
function longMaps() {
  const uses = lines(12_000, (n) => `%${n} = affine.apply #map()[%i]\n${store(`%${n}`)}`);
  return `#map = affine_map<()[s] -> (s${" floordiv s".repeat(250)})>\n${inFunction(uses)}`;
}

function wideCalls() {
  const [operands, types] = ["%i", "index"].map((item) => Array(5000).fill(item).join(", "));
  return `func.func private @wide(${types})\n${doubling(18, `call @wide(${operands}) : (${types}) -> ()`)}`;
}

function widenedConstants() {
  const [narrow, wide] = ["tensor<500000xi8>", "tensor<500000xi4096>"];
  const widen = (n) => `%a${n} = arith.constant dense<"0x${"01".repeat(499_999)}1${n}"> : ${narrow}
    %b${n} = arith.extsi %a${n} : ${narrow} to ${wide}
    "t.keep"(%b${n}) : (${wide}) -> ()`;
  return inFunction(lines(8, widen));
}

const INLINE = "inline{default-pipeline=''}";

/** The command line records steps only for a flag that needs them. */
const RECORDED = ["--keep-names"];

/** One that `isLarge` takes more than 2 GiB before it reaches its limit. */
export const EXCESSES = [
  { name: "Nesting", source: () => "module {\n".repeat(200_000), message: /more than 200 levels/ },
  { name: "Inlining", source: () => doubling(40), pipeline: INLINE, message: /inlining has made more than/ },
  { name: "Ops", isLarge: true, source: longMaps, pipeline: "lower-affine", message: /program takes more than/ },
  { name: "Recorded ops", isLarge: true, source: longMaps, pipeline: "lower-affine", flags: RECORDED, message: /program takes more than/ },
  // Each step doubles the program, so the page may reach its own limit first.
  { name: "Operands", isLarge: true, source: wideCalls, pipeline: INLINE, message: /program takes more than|4 GiB at most/ },
  {
    name: "Steps",
    // Each pass has a note on why each call stays.
    source: () => inFunction(call("@f").repeat(5000)),
    pipeline: Array(401).fill(INLINE).join(),
    flags: RECORDED,
    message: /more than \d+ steps/,
  },
  { name: "Folded elements", source: widenedConstants, pipeline: "canonicalize", message: /prints as more than/ },
  {
    name: "Printed text",
    isLarge: true,
    source: () => doubling(15, store("%i", `{a = "${"x".repeat(65_536)}"}`)),
    pipeline: INLINE,
    message: /prints as more than/,
  },
  {
    name: "Fuel",
    source: () => inFunction("cf.br ^spin\n^spin:\ncf.br ^spin\n^end:"),
    flags: ["--check"],
    pipeline: "cse",
    message: /the cap of 2000000\d\d instructions/,
  },
  {
    name: "Buffers",
    source: () => inFunction("%big = memref.alloc() : memref<1099511627776xi8>"),
    flags: ["--check"],
    pipeline: "cse",
    message: /the cap of 512 MiB/,
  },
];
