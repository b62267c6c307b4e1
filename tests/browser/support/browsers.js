// Which browsers the tests drive: $CHROMIUM and $FIREFOX, else those on PATH.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const onPath = (...names) =>
  names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name))).find(existsSync);

/** The headless shell opens a page in two thirds of the time. Without a path, Playwright takes its own Chromium. */
export const launchOptions = {
  executablePath: process.env.CHROMIUM || onPath("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"),
};

export const firefoxPath = process.env.FIREFOX || onPath("firefox-esr", "firefox") || "firefox";
