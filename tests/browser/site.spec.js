// The built site as a whole: its policy, and the browsers that it turns away.

import { expect, test } from "./support/fixtures.js";

test("the policy stops inline scripts, and requests to other origins", async ({ page, site }) => {
  await page.goto(site.url);
  const refused = await page.evaluate(async () => {
    const refusal = () => new Promise((heard) => addEventListener("securitypolicyviolation", heard, { once: true }));
    const script = refusal();
    document.head.append(Object.assign(document.createElement("script"), { textContent: "document.title = 'ran'" }));
    const directives = [(await script).effectiveDirective];
    const request = refusal();
    // The test's own server, under a name that makes it another origin.
    fetch(location.href.replace("127.0.0.1", "localhost")).catch(() => {});
    return [...directives, (await request).effectiveDirective];
  });
  expect(refused).toEqual(["script-src-elem", "connect-src"]);
});

test("a browser that is too old is told which would do", async ({ page, site }) => {
  await page.addInitScript(() => (CSS.supports = () => false));
  await page.goto(site.url);
  await expect(page.getByText(/needs WebAssembly.*Chrome.*\d+.*Firefox \d+.*Safari \d+/)).toBeVisible();
});
