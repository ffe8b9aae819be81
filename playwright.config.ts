import { defineConfig } from "@playwright/test";
import { BROWSER_FLAGS, findBrowser } from "./scripts/find-browser.js";
import { DRAWN } from "./tests/browser/support/unobserved";

/** No request leaves this machine. Refusing them with `route` would pass every request through the test's process. */
const LOOPBACK_ONLY = [
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
];

/** A page lives for seconds: optimising its code costs more than it saves, but the next page runs the same bytecode. */
const THRIFTY = ["--js-flags=--max-opt=1 --no-flush-bytecode --min-semi-space-size=32", "--disable-audio-output"];

/** Playwright passes `style` on, though its type does not list it. */
const screenshot = { mode: "only-on-failure", style: DRAWN } as const;

export default defineConfig({
  testDir: "tests/browser",
  testMatch: "**/*.spec.ts",
  globalSetup: "./tests/browser/support/build-host.ts",
  timeout: 90_000,
  expect: { timeout: 15_000 },
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  use: {
    actionTimeout: 30_000,
    viewport: { width: 1600, height: 900 },
    // Each frame of an animation is drawn in software. `commandTest` leaves them on.
    reducedMotion: "reduce",
    launchOptions: {
      executablePath: findBrowser(),
      args: [...BROWSER_FLAGS, ...LOOPBACK_ONLY, ...THRIFTY],
    },
    screenshot,
  },
});
