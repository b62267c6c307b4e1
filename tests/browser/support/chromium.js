// Which browser the tests drive: $CHROMIUM, else one on PATH, else Playwright's own.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
  process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
);

export const launchOptions = { executablePath: process.env.CHROMIUM || candidates.find(existsSync) };
