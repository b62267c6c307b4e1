// Makes the wasm of a release quick to download, and prints the list of the engine's files. scripts/bundle runs this in the
// folder of that release, with the path of the engine as the linker left it.

import { rmSync } from "node:fs";

import { moduleOf } from "../glue/wasm/format";
import { writeCompressed } from "./compress";
import { cutEngine } from "./cut-engine";
import { optimize } from "./optimize";

const PAGE = "page_bg.wasm";

const page = optimize(PAGE, { groupOf: () => 0, staysApart: () => false, skippedPasses: [] });
const parts = await cutEngine(process.argv[2] ?? "");
writeCompressed(`${PAGE}.xz`, moduleOf((await page).sections));
rmSync(PAGE);
console.log(JSON.stringify(parts));
