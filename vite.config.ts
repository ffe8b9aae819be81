import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { vanillaExtractPlugin } from "@vanilla-extract/vite-plugin";
import react from "@vitejs/plugin-react";
import { defineConfig, type Plugin, type UserConfig } from "vite";
import manifest from "./package.json" with { type: "json" };

/** Writes each script and style sheet gzipped too, so that the server spends no time compressing. */
const gzippedCopies: Plugin = {
  name: "gzipped-copies",
  writeBundle({ dir = "" }, bundle) {
    for (const name of Object.keys(bundle).filter((file) => /\.(js|css)$/.test(file)))
      writeFileSync(join(dir, `${name}.gz`), gzipSync(readFileSync(join(dir, name)), { level: 9 }));
  },
};

/** Our own modules, and the packages that come in many small files. */
const SHARED = /^(?!.*node_modules)|node_modules\/(@radix-ui|@tanstack|lucide-react)\//;
/** Most of these would bring along a large package that reads files or keys. Toasts must not wait for the rest. */
const KEPT_APART =
  /circle-check|sources\/(import\/|use-import)|secret-key|sealed-keys|envelope|decode-text|QrCode|csv|CreateApiKey/;

/** What the later panes and dialogs share is one file. As sixty, it kept the user's settings waiting for a connection. */
const chunkGroups = [
  { name: "first-paint", tags: ["$initial" as const] },
  { name: "shared", minShareCount: 2, test: (id: string) => SHARED.test(id) && !KEPT_APART.test(id) },
];

const browserApp: UserConfig = {
  plugins: [react(), vanillaExtractPlugin(), gzippedCopies],
  // web3.js would bring in an RPC socket that the browser never opens.
  resolve: { alias: { "rpc-websockets": "/src/services/no-rpc-socket.ts" } },
  // Nothing is inlined as a data: address, so the content security policy can forbid those.
  build: {
    outDir: "dist/web",
    assetsInlineLimit: 0,
    // The encoding detector is the largest chunk. It loads only when a file is imported.
    chunkSizeWarningLimit: 1_300,
    license: { fileName: "licenses.json" },
    // Each sheet that came later would make the browser style the whole page again, and together they are small.
    cssCodeSplit: false,
    rolldownOptions: { output: { codeSplitting: { groups: chunkGroups } } },
  },
  server: { proxy: { "/api": { target: "http://127.0.0.1:4747", ws: true } } },
};

const COMMON_JS = /^(@solana\/web3\.js|@fastify\/[\w-]+|fastify|bn\.js|libsql|pino|undici|ws)$/;
const REQUIRED = "\0required:";

/** Loads CommonJS packages with `require`. To import one, Node first reads it all through in search of its exports. */
const requiredPackages: Plugin = {
  name: "required-packages",
  enforce: "pre",
  resolveId(id, importer) {
    if (importer?.startsWith(REQUIRED)) return { id, external: true };
    return COMMON_JS.test(id) ? `${REQUIRED}${id}.cjs` : null;
  },
  load: (id) =>
    id.startsWith(REQUIRED) ? `module.exports = require("${id.slice(REQUIRED.length, -".cjs".length)}");` : null,
};

const command: UserConfig = {
  plugins: [requiredPackages],
  publicDir: false,
  // Only `dependencies` are left for npm to install. The rest is bundled: packages of many small files are slow to load.
  ssr: { noExternal: true, external: Object.keys(manifest.dependencies) },
  build: {
    outDir: "dist/cli",
    target: "node20",
    license: { fileName: "licenses.json" },
    // Chunks stay beside the entry, so one relative path leads from any of them to the browser app.
    rolldownOptions: {
      input: ["cli/mintwire.ts", "cli/process/research-job.ts"],
      output: { chunkFileNames: "[name]-[hash].js" },
    },
  },
};

export default defineConfig(({ isSsrBuild }) => (isSsrBuild ? command : browserApp));
