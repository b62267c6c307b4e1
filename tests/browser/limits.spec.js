// The limits hold as wasm, where the browser's call stack is short and `usize` has 32 bits.

import { expect, kernel, test } from "./support/fixtures.js";

const nest = (levels, open, core, close) => open.repeat(levels) + core + close.repeat(levels);
const withAttribute = (attribute) => `"t.op"() {a = ${attribute}} : () -> ()\n`;
const affine = (result) => withAttribute(`affine_map<(i)[s] -> (${result})>`);
const aliases = (count, make) =>
  "#a0 = unit\n" +
  Array.from({ length: count }, (_, at) => `#a${at + 1} = ${make(`#a${at}`)}\n`).join("") +
  withAttribute(`#a${count}`);
const conditionals = (levels) =>
  `func.func @f(%c: i1, %m: memref<i1>) {\n${nest(levels, "scf.if %c {\n", "memref.store %c, %m[] : memref<i1>\n", "}\n")}return\n}\n`;

// Each source follows a function with a name of its own, by which the panes show that they are of this source.
const WITHIN = [
  conditionals(197),
  withAttribute(nest(199, "[", "", "]")),
  withAttribute(nest(197, "tuple<", "i1", ">")),
  affine(nest(197, "(", "i", ")")),
  affine(nest(512, "", "i", " floordiv s")),
  aliases(399, (inner) => `[${inner}]`),
  withAttribute("dense<1> : tensor<4294967296x1000000xi8>"),
];

const BEYOND = [
  [conditionals(20_000), "more than 200 levels deep"],
  [affine(nest(513, "", "i", " floordiv s")), "affine expression is too large"],
  [withAttribute(nest(200_000, "[\n", "", "")), "more than 200 levels deep"],
  [aliases(400, (inner) => `[${inner}]`), "more than 400 levels deep"],
  [aliases(60, (inner) => `[${inner}, ${inner}]`), "more than 128 MiB"],
  [withAttribute("dense<[1, 2]> : tensor<4294967298xi8>"), "the elements have shape 2"],
];

test("programs at the limits run, and those past them are refused with the limit", async ({ backview }) => {
  test.slow();
  await backview.open();
  await backview.write("canonicalize,cse,add-out-parameter", backview.pipeline);
  for (const [index, source] of WITHIN.entries()) {
    await backview.openFile("within.mlir", kernel(`within${index}`) + source);
    await expect(backview.after).toContainText(`@within${index}`);
    await backview.ready();
    await expect(backview.diagnostics).toHaveCount(0);
  }
  for (const [source, message] of BEYOND) {
    await backview.openFile("beyond.mlir", source);
    await expect(backview.diagnostics).toContainText(message);
  }
});
