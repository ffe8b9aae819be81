import { defineConfig } from "@playwright/test";
import { BROWSER_FLAGS, findBrowser } from "./scripts/find-browser.js";

export default defineConfig({
  testDir: "tests/browser",
  testMatch: "**/*.spec.ts",
  timeout: 90_000,
  expect: { timeout: 15_000 },
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  use: {
    actionTimeout: 30_000,
    viewport: { width: 1600, height: 900 },
    launchOptions: { executablePath: findBrowser(), args: BROWSER_FLAGS },
    screenshot: "only-on-failure",
  },
});
