import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { findBrowser } from "./find-browser.js";

const cli = createRequire(import.meta.url).resolve("@playwright/test/cli");
const playwright = (args, options) => spawnSync(process.execPath, [cli, ...args], options).status ?? 1;

if (!findBrowser()) {
  console.log("No Chromium or Chrome was found. Installing Chromium…");
  playwright(["install", "--no-shell", "chromium"], { stdio: "ignore", timeout: 300_000 });
}
if (!findBrowser()) {
  console.error(
    "The browser tests need Chromium or Chrome: install one (on Debian, `apt install chromium`) or set CHROME_PATH.",
  );
  process.exit(1);
}
process.exit(playwright(["test", ...process.argv.slice(2)], { stdio: "inherit" }));
