import { vanillaExtractPlugin } from "@vanilla-extract/vite-plugin";
import react from "@vitejs/plugin-react";
import { defineConfig, type UserConfig } from "vite";

const browserApp: UserConfig = {
  plugins: [react(), vanillaExtractPlugin()],
  // Nothing is inlined as a data: address, so the content security policy can forbid those.
  build: { outDir: "dist/web", assetsInlineLimit: 0 },
  server: { proxy: { "/api": { target: "http://127.0.0.1:4747", ws: true } } },
};

const command: UserConfig = {
  publicDir: false,
  build: {
    outDir: "dist/cli",
    target: "node20",
    // Chunks stay beside the entry, so one relative path leads from any of them to the browser app.
    rolldownOptions: { input: "cli/mintwire.ts", output: { chunkFileNames: "[name]-[hash].js" } },
  },
};

export default defineConfig(({ isSsrBuild }) => (isSsrBuild ? command : browserApp));
