// node limits.js BACKVIEW [FILTER]: goes past each costly limit at its full size, on the command line and on the page.
// A row is met if the limit is named within the caps on memory and time. The tests try the same limits, scaled down.

import { spawnSync } from "node:child_process";

import { chromium } from "@playwright/test";

import { launchOptions } from "../browser/support/browsers.js";
import { Backview } from "../browser/support/fixtures.js";
import { serve } from "../browser/support/site.js";
import { EXCESSES } from "./excesses.js";

const [binary, filter = ""] = process.argv.slice(2);

/** The command's address space. The page has the 4 GiB of wasm. */
const MEMORY_KIB = 8 << 20;
const SECONDS = 30;

function onCommandLine(source, pipeline, flags, kibibytes = MEMORY_KIB) {
  const command = [binary, `--pass-pipeline=builtin.module(${pipeline})`, ...flags];
  const capped = ["-c", `ulimit -v ${kibibytes}; exec timeout ${SECONDS} "$@"`, "bash", ...command];
  const { stdout, stderr } = spawnSync("bash", capped, { input: source, encoding: "utf8", maxBuffer: 1 << 24 });
  return stderr + stdout;
}

async function onPage(backview, source, pipeline, flags) {
  await backview.write(pipeline, backview.pipeline);
  await backview.ready();
  await backview.openFile("limit.mlir", source);
  const isCheck = flags.includes("--check");
  const said = isCheck ? backview.verdict.and(backview.page.locator("[data-verdict=unknown]")) : backview.diagnostics.last();
  return said.textContent({ timeout: 2 * SECONDS * 1000 }).catch(() => "no answer");
}

async function report(work, message, attempt) {
  const start = performance.now();
  const said = await attempt();
  const seconds = (performance.now() - start) / 1000;
  const isMet = message.test(said) && seconds <= SECONDS;
  console.log(`${work.padEnd(44)} ${seconds.toFixed(1).padStart(5)} s  ${isMet ? "met" : `NOT MET: ${said.slice(0, 200)}`}`);
  if (!isMet) process.exitCode = 1;
}

console.log(`Past each limit, within ${SECONDS} seconds`);
for (const { name, source, pipeline, flags = [] } of EXCESSES.filter(({ name, isLarge }) => isLarge && name.includes(filter))) {
  const message = /error: (out of memory|.*which is the limit)/;
  await report(`${name}, command line in 2 GiB`, message, () => onCommandLine(source(), pipeline, flags, 2 << 20));
}
const site = await serve();
const browser = await chromium.launch(launchOptions);
try {
  for (const { name, source, pipeline = "", flags = [], message } of EXCESSES.filter(({ name }) => name.includes(filter))) {
    await report(`${name}, command line`, message, () => onCommandLine(source(), pipeline, flags));
    const backview = new Backview(await browser.newPage({ permissions: ["clipboard-read", "clipboard-write"] }), site);
    await backview.open();
    await report(`${name}, page`, message, () => onPage(backview, source(), pipeline, flags));
    await backview.page.close();
  }
} finally {
  await browser.close();
  site.close();
}
