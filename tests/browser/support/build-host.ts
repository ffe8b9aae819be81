import { fileURLToPath } from "node:url";

export const inCheckout = (path: string) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

export const BUILT_HOST = inCheckout(".cache/browser-host/host-process.js");

/** Bundles host-process.ts once for all workers. Loading it from source would cost each of them five seconds more. */
export default async function buildHost() {
  const { build } = await import("vite");
  await build({
    configFile: false,
    publicDir: false,
    logLevel: "error",
    build: {
      ssr: true,
      outDir: inCheckout(".cache/browser-host"),
      rolldownOptions: {
        input: ["tests/browser/support/host-process.ts", "cli/process/research-job.ts"].map(inCheckout),
        output: { chunkFileNames: "[name]-[hash].js" },
      },
    },
  });
}
