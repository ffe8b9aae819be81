import { defineConfig } from "vite";

/** The runner, and the files that benchmarks start as processes of their own. */
const ENTRIES = [
  "run",
  "bare-broadcast",
  "market-load",
  "plain-bot",
  "post-bot",
  "post-flood",
  "trade-flood-relay",
  "replay/reader",
];

// Each of some thirty processes loads the server's source, which takes a second as a bundle and four through tsx.
export default defineConfig({
  logLevel: "warn",
  publicDir: false,
  build: {
    ssr: true,
    // Two folders down, as tests/support is, so that its paths to dist/ hold.
    outDir: ".cache/bench",
    target: "node20",
    rolldownOptions: {
      input: ENTRIES.map((name) => `bench/${name}.ts`),
      output: { chunkFileNames: "[name]-[hash].js" },
    },
  },
});
