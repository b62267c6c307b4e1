import { defineConfig } from "@playwright/test";

import { launchOptions } from "./support/browsers.js";

export default defineConfig({
  outputDir: "../../test-results",
  forbidOnly: Boolean(process.env.CI),
  fullyParallel: true,
  workers: 2,
  reporter: "list",
  // Generous, because no test here measures time.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  use: {
    launchOptions,
    viewport: { width: 1440, height: 900 },
    permissions: ["clipboard-read", "clipboard-write"],
    // site.spec.js lets them in. Elsewhere they would hide requests from the tests.
    serviceWorkers: "block",
  },
});
