// What is downloaded before the first step shows, and how the page does without the rest.

import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";

import { commandLine, example, expect, kernel, test } from "./support/fixtures.js";
import { DIST } from "./support/site.js";

const LANDING_BUDGET_BYTES = 900_000;
const CORE_LINK_BUDGET_BYTES = 1_200_000;
const SITE_BUDGET_BYTES = 3_000_000;

const sizes = new Map();
function gzipped(file) {
  if (!sizes.has(file)) sizes.set(file, gzipSync(readFileSync(file), { level: 9 }).length);
  return sizes.get(file);
}

/** In the page: notes when the panes, the reason and the timeline all have their content. */
function watchForFirstStep() {
  const parts = ["[data-testid=after] .line", "[data-testid=explanation] h2", "[data-testid=step]"];
  new MutationObserver(() => {
    if (parts.every((part) => document.querySelector(part))) window.shownAt ??= Date.now();
  }).observe(document, { childList: true, subtree: true });
}

/** The files that the server sends a new visitor before the first step shows, each as often as it is sent. */
async function firstDownloads(browser, site, fragment) {
  const page = await browser.newPage({ serviceWorkers: "allow" });
  await page.addInitScript(watchForFirstStep);
  site.served = [];
  await page.goto(site.url + fragment);
  const shownAt = await (await page.waitForFunction(() => window.shownAt)).jsonValue();
  await page.close();
  return site.served.filter(({ time }) => time <= shownAt).map(({ file }) => file);
}

/** Keeps `file` from arriving until the function that this gives is called. */
async function holdBack(context, file) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await context.route(`**/${file}`, (route) => released.then(() => route.continue()));
  return release;
}

const total = (files) => files.reduce((sum, file) => sum + gzipped(file), 0);
const link = (source, pipeline) => new URL(commandLine(source, `--pass-pipeline=builtin.module(${pipeline})`, "--link").trim()).hash;

/** Has each of the dialects whose links have a budget. */
const CORE_DIALECTS = `
func.func private @root(%x: f32) -> f32 {
  %half = arith.constant 5.000000e-01 : f32
  %quarter = arith.mulf %half, %half : f32
  %y = math.powf %x, %quarter : f32
  return %y : f32
}
func.func @f(%in: memref<8xf32>, %skip: i1) -> memref<8xf32> {
  %out = memref.alloc() : memref<8xf32>
  cf.cond_br %skip, ^done, ^work
^work:
  affine.for %i = 0 to 8 {
    %x = affine.load %in[7 - %i] : memref<8xf32>
    %y = scf.if %skip -> f32 {
      scf.yield %x : f32
    } else {
      %root = func.call @root(%x) : (f32) -> f32
      scf.yield %root : f32
    }
    affine.store %y, %out[%i] : memref<8xf32>
  }
  cf.br ^done
^done:
  return %out : memref<8xf32>
}`;

/** What few programs in those dialects have. */
const RARITIES = `
memref.global "private" constant @table : memref<2xf16> = dense<[1.5, 0x7C00]>
func.func @rare(%cells: memref<?xi128, strided<[?], offset: ?>>, %n: index) {
  %wide = arith.constant 170141183460469231731687303715884105727 : i128 loc("wide.c":1:2)
  %twice = "arith.addi"(%wide, %wide) : (i128, i128) -> i128
  affine.if affine_set<()[s] : (s - 1 >= 0)>()[%n] {
    scf.forall (%i) in (%n) {
      %old = memref.atomic_rmw addi %twice, %cells[%i] : (i128, memref<?xi128, strided<[?], offset: ?>>) -> i128
    }
  }
  return
}`;

/** Every pass that needs no other dialect. */
const CORE_PASSES = [
  "inline,add-out-parameter,buffer-results-to-out-params,drop-equivalent-buffer-results,buffer-hoisting,buffer-loop-hoisting",
  "promote-buffers-to-stack,fold-memref-alias-ops,memref-expand,memref-copy-to-loops,expand-strided-metadata,canonicalize,cse",
  "loop-invariant-code-motion,symbol-dce,lower-affine,arith-expand,convert-scf-to-cf,reconcile-unrealized-casts",
].join();

test("the landing page, links in the core dialects and the whole site are within their budgets", async ({ browser, site }) => {
  const pipelines = [
    "canonicalize,cse",
    "buffer-deallocation-pipeline",
    "lower-affine,convert-to-emitc{complete}",
    "expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-to-llvm",
  ];
  const links = [
    ...pipelines.map((pipeline) => [pipeline, link(CORE_DIALECTS, pipeline), CORE_LINK_BUDGET_BYTES]),
    ["every core pass", link(CORE_DIALECTS + RARITIES, CORE_PASSES), CORE_LINK_BUDGET_BYTES],
  ];
  for (const [what, fragment, budget] of [["the landing page", "", LANDING_BUDGET_BYTES], ...links]) {
    const files = await firstDownloads(browser, site, fragment);
    const names = files.map((file) => basename(file));
    expect(names).toEqual(expect.arrayContaining(["index.html", "page_bg.wasm.xz", "worker_bg.wasm.xz"]));
    expect.soft(total(files), `${what} loads ${names.join(" ")}`).toBeLessThanOrEqual(budget);
    console.log(`Bytes gzipped before the first step of ${what}: ${total(files)}`);
  }
  const entries = readdirSync(DIST, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const whole = total(entries.map((entry) => join(entry.parentPath, entry.name)));
  console.log(`Bytes gzipped in the whole site: ${whole}`);
  expect(whole).toBeLessThanOrEqual(SITE_BUDGET_BYTES);
});

test("a link that needs more of the engine shows that it is on its way, and gets no rare part", async ({ backview, context, page, site }) => {
  const release = await holdBack(context, "worker_tensors.wasm.xz");
  await page.goto(site.url + link(example("alloc-linalg"), "add-out-parameter"));
  await expect(page.getByRole("progressbar", { name: "Loading more of the engine" })).toBeVisible();
  await expect(backview.source).toHaveValue(/linalg/);
  release();
  await expect(backview.verdict).toHaveAttribute("data-verdict", "same");
  const names = site.served.map(({ file }) => basename(file));
  for (const part of ["tablegen", "bytecode", "logs"]) expect(names).not.toContain(`worker_${part}.wasm.xz`);
});

test("the dock, which comes later, does not push the change out of view", async ({ backview, context, page, site }) => {
  const release = await holdBack(context, "worker_check.wasm.xz");
  await page.setViewportSize({ width: 1440, height: 760 });
  await page.goto(`${site.url}#example=collapse-of-temp&step=7`);
  const change = backview.after.locator("[data-change]");
  await expect(change).toBeInViewport();
  release();
  await expect(backview.bufferMap).toBeVisible();
  await expect(change).toBeInViewport();
});

test("typing works before CodeMirror arrives, which then takes over the text and the caret", async ({ backview, context, page, site }) => {
  const release = await holdBack(context, "code-field.js");
  await page.goto(site.url);
  await expect(backview.source).toHaveValue(/@kernel/);
  await backview.source.fill(kernel("ed"));
  await backview.source.evaluate((field) => field.setSelectionRange(11, 11));
  await page.keyboard.type("ty");
  await expect(backview.after).toContainText("@tyed");
  const frames = () => Promise.all(["pipeline", "source"].map((name) => page.getByTestId(name).boundingBox()));
  const plainFrames = await frames();

  release();
  await backview.ready();
  await page.keyboard.type("p");
  await expect(backview.after).toContainText("@typed");
  for (const [index, frame] of (await frames()).entries()) {
    for (const side in frame) expect(frame[side], side).toBeCloseTo(plainFrames[index][side], 0);
  }
});

test("if CodeMirror never arrives, the page says so and the plain fields stay", async ({ backview, context, page, site }) => {
  await context.route("**/code-field.js", (route) => route.abort());
  await page.goto(site.url);
  await expect(backview.diagnostics).toContainText("The full editor did not load");
  await backview.pipeline.fill("cse,\nadd-out-parameter");
  await backview.pipeline.press("Enter");
  await expect(backview.pipeline).toHaveValue("cse, add-out-parameter");
  await expect(page.getByTestId("pass")).toContainText(["cse", "add-out-parameter"]);
});
