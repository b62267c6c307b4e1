// Makes the wasm of a release quick to download, and prints the list of the engine's files. scripts/bundle runs this in the
// folder of that release, with the path of the engine as the linker left it.

import { writeFileSync } from "node:fs";

import { moduleOf } from "../glue/wasm/format";
import { pack } from "../glue/wasm/packing";
import { cutEngine } from "./cut-engine";
import { optimize } from "./optimize";

const PAGE = "page_bg.wasm";

const page = optimize(PAGE, { groupOf: () => 0, staysApart: () => false, skippedPasses: [] });
const parts = await cutEngine(process.argv[2] ?? "");
writeFileSync(PAGE, pack(moduleOf((await page).sections)));
console.log(JSON.stringify(parts));
