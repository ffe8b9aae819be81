import { vanillaExtractPlugin } from "@vanilla-extract/vite-plugin";
import { defineConfig, type Plugin } from "vitest/config";

/**
 * Vitest turns each use of an import into a read of an object that V8 keeps as a hash table, which takes ten times as
 * long. V8 gives an object a fixed layout once it has been listed as a prototype.
 */
const quickImports: Plugin = {
  name: "quick-imports",
  enforce: "post",
  transform: {
    filter: { id: /\.tsx?$/ },
    handler: (code) => ({ code: `${code}\n;for (const _ in Object.create(__vite_ssr_exports__));`, map: null }),
  },
};

// The tests make mostly short-lived objects, and a larger nursery saves a tenth of their time.
const v8Flags = ["--min-semi-space-size=32", "--max-semi-space-size=64"];
// A quarter of the time would go on optimising code that then hardly runs. Later versions of Node lack this flag.
if (process.versions.node.startsWith("20.")) v8Flags.push("--interrupt-budget=500000");

export default defineConfig({
  plugins: [vanillaExtractPlugin(), quickImports],
  cacheDir: ".cache/vite",
  test: {
    include: ["tests/**/*.test.{ts,tsx}"],
    exclude: ["tests/cluster/**", "tests/package/**"],
    onConsoleLog: (line) => !line.startsWith("bigint: Failed to load bindings"),
    // The default leaves a core idle, which on two cores is half of them.
    maxWorkers: "100%",
    // Loading the venues' SDKs anew for each file takes as long as the tests. A test that changes a module restores it.
    isolate: false,
    // A spy's record of its calls would otherwise keep whole servers in memory.
    clearMocks: true,
    // Packages are imported as Node does it, and not through a proxy.
    deps: { interopDefault: false },
    execArgv: v8Flags,
    setupFiles: ["tests/support/tune-process.ts"],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { requireAssertions: true, poll: { timeout: 20_000 } },
  },
});
