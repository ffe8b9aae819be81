import { defineConfig } from "@playwright/test";
import { BROWSER_FLAGS, findBrowser } from "./scripts/find-browser.js";

/** No request leaves this machine. Refusing them with `route` would pass every request through the test's process. */
const LOOPBACK_ONLY = [
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
];

/** A page lives for seconds: optimising its code costs more than it saves, and nobody hears its sound. */
const THRIFTY = ["--js-flags=--max-opt=1", "--disable-audio-output", "--audio-buffer-size=8192"];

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
    screenshot: "only-on-failure",
  },
});
