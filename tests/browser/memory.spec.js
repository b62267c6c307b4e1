// A browser may give the engine less memory than its limits allow for.

import { doubling } from "../bench/excesses.js";
import { launchOptions } from "./support/browsers.js";
import { expect, kernel, test } from "./support/fixtures.js";

const WASM_PAGES_IN_32_MIB = 512;

test.use({ launchOptions: { ...launchOptions, args: [`--js-flags=--wasm-max-mem-pages=${WASM_PAGES_IN_32_MIB}`] } });

test("out of memory, the page says so, keeps the text, and runs the next edit", async ({ backview }) => {
  await backview.open();
  await backview.write("inline", backview.pipeline);
  await backview.write(doubling(40));
  await expect(backview.diagnostics).toContainText("ran out of memory");
  await expect(backview.source).toContainText("call @f");

  await backview.write(kernel("calm"));
  await expect(backview.after).toContainText("@calm");
  await expect(backview.diagnostics).toHaveCount(0);
});
