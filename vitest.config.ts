import { vanillaExtractPlugin } from "@vanilla-extract/vite-plugin";
import { defineConfig } from "vitest/config";

export default defineConfig({
  plugins: [vanillaExtractPlugin()],
  cacheDir: ".cache/vite",
  test: {
    include: ["tests/**/*.test.{ts,tsx}"],
    exclude: ["tests/cluster/**", "tests/package/**"],
    onConsoleLog: (line) => !line.startsWith("bigint: Failed to load bindings"),
    // The default leaves a core idle, which on two cores is half of them.
    maxWorkers: "100%",
    // Loading the venues' SDKs anew for each file takes as long as the tests. A test that changes a module restores it.
    isolate: false,
    // The tests make mostly short-lived objects, and a larger nursery saves a tenth of their time.
    execArgv: ["--min-semi-space-size=32", "--max-semi-space-size=64"],
    setupFiles: ["tests/support/tune-process.ts"],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { requireAssertions: true, poll: { timeout: 20_000 } },
  },
});
