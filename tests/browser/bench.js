// Times the site in dist/ in Chromium, beside mlir-opt, and prints a row for each target.
//
//     node tests/browser/bench.js FILE [PIPELINE]

import { readFileSync } from "node:fs";

import { chromium } from "@playwright/test";

import { launchOptions } from "./support/browsers.js";
import { Backview } from "./support/fixtures.js";
import { median, MLIR_OPT, report, times as timesOf } from "../bench/measure.js";
import { serve } from "./support/site.js";

const [file, pipeline = "canonicalize,cse"] = process.argv.slice(2);
if (!file) throw new Error("usage: node tests/browser/bench.js FILE [PIPELINE]");

const STEP_MILLISECONDS = 50;

/**
 * In the page: `timed(act)` is the time from `act` until all that it leads to is drawn and laid out: the panes, the reason,
 * the timeline and the dock. The check has a worker of its own, and is not waited for.
 */
function instrument() {
  let [engine, isAsking, hasAskedForPanes, drawn] = [];
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (question) {
    if (!engine) {
      engine = this;
      const hear = this.onmessage;
      this.onmessage = (event) => {
        isAsking = false;
        hear(event);
        // The page draws what it has heard, and puts its next question, before the next task.
        scheduler.postTask(() => hasAskedForPanes && !isAsking && drawn?.(), { priority: "user-blocking" });
      };
    }
    isAsking ||= this === engine;
    hasAskedForPanes ||= Boolean(question.Panes);
    post.call(this, question);
  };
  window.timed = async (act) => {
    const start = performance.now();
    await new Promise((resolve) => {
      [hasAskedForPanes, drawn] = [false, resolve];
      act();
    });
    document.body.getBoundingClientRect();
    return performance.now() - start;
  };
}

/** In the page: an empty pipeline reads and verifies the text, and prints it for the digest. */
async function readVerifyPrint(source) {
  const worker = new Worker(`${document.querySelector("script[data-release]").dataset.release}/start-worker.js`);
  const message = () => new Promise((onmessage, onerror) => Object.assign(worker, { onmessage, onerror }));
  const report = async () => {
    let { data } = await message();
    while (data[0] === "deferred" || data[0] === "downloading") ({ data } = await message());
    return data[0];
  };
  await report();
  const times = [];
  for (let round = 0; round < 7; round++) {
    const start = performance.now();
    worker.postMessage({ Run: { Text: [{ source, pipeline: "" }, []] } });
    if ((await report()) === "downloaded") round--;
    else times.push(performance.now() - start);
  }
  worker.terminate();
  return times;
}

async function editToPanes(backview) {
  await backview.source.focus();
  const times = [];
  for (let round = 0; round < 21; round++) {
    await backview.verdict.waitFor();
    times.push(await backview.page.evaluate(() => window.timed(() => document.execCommand("insertText", false, "/"))));
    await backview.page.keyboard.press("End");
  }
  return times;
}

/** In the page: jumps about with the scrubber, by the golden ratio so that the steps are spread and far apart. */
async function showSteps() {
  const scrubber = document.querySelector("input[type=range]");
  const times = [];
  for (let round = 1; round <= 41; round++) {
    const step = String(1 + Math.floor(((round * 0.618034) % 1) * scrubber.max));
    if (step === scrubber.value) continue;
    scrubber.value = step;
    times.push(await window.timed(() => scrubber.dispatchEvent(new Event("input", { bubbles: true }))));
    await new Promise((rested) => setTimeout(rested, 100));
  }
  return times;
}

const [mlirRead, mlirStart] = timesOf([[MLIR_OPT, file], [MLIR_OPT, "/dev/null"]], 11, median);
const site = await serve();
const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, permissions: ["clipboard-read", "clipboard-write"] });
  page.setDefaultTimeout(120_000);
  const backview = new Backview(page, site);
  await page.addInitScript(instrument);
  await page.goto(site.url);
  await backview.ready();
  await backview.verdict.waitFor();
  const reads = await page.evaluate(readVerifyPrint, readFileSync(file, "utf8"));
  const edits = await editToPanes(backview);

  await backview.write(pipeline, backview.pipeline);
  // The verdict that is waited for below must be the file's, and not one on the example with the new passes.
  await page.getByTestId("pass").getByText(pipeline.match(/[\w-]+/)[0]).first().waitFor();
  await backview.verdict.waitFor();
  await page.locator("input[type=file]").setInputFiles(file);
  await backview.verdict.waitFor({ state: "detached" });
  await backview.verdict.or(page.getByTestId("stale")).waitFor();
  if (await page.getByTestId("stale").isVisible()) throw new Error("the file was refused");
  const steps = await page.evaluate(showSteps);
  console.log("The page, then mlir-opt");
  report("Read, verify, print as wasm", "ms", [median(reads), mlirRead], { atLeast: 3 });
  report("From an edit to panes, against starting", "ms", [median(edits), mlirStart], { atLeast: 1 });
  console.log("\nThe page, then its allowance");
  report("Showing a step, median", "ms", [median(steps), STEP_MILLISECONDS], { atLeast: 1 });
  report("Showing a step, at worst", "ms", [Math.max(...steps), STEP_MILLISECONDS], { atLeast: 1 });
} finally {
  await browser.close();
  site.close();
}
