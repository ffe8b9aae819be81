import { z } from "zod";
import type { Mode } from "../protocol/instance";
import { dataFolderOf } from "./data-folder";
import type { Environment } from "./environment";
import { commaList, httpUrl, readSettings } from "./settings";

const DEFAULT_GATEWAYS = "https://ipfs.io,https://gateway.pinata.cloud";

const PORT_RANGE = "must be a whole number from 0 to 65535";

export const portSchema = z
  .string()
  .regex(/^\d{1,5}$/, PORT_RANGE)
  .transform(Number)
  .pipe(z.number().max(65_535, PORT_RANGE));

const environmentSchema = z.object({
  HOST: z.string().default("127.0.0.1"),
  PORT: portSchema.default(4747),
  LOG_LEVEL: z
    .enum(["debug", "info", "warn", "error", "silent"], "must be debug, info, warn, error or silent")
    .default("info"),
  MASTER_KEY: z.string().optional(),
  SOLANA_RPC_URL: z.string("is needed to trade live: set it to your Solana node's address").pipe(httpUrl),
  SOLANA_WS_URL: z.url({ protocol: /^wss?$/, error: "must be a ws or wss address" }).optional(),
  IPFS_GATEWAYS: commaList.pipe(z.array(httpUrl)).prefault(DEFAULT_GATEWAYS),
  X_API_URL: httpUrl.default("https://api.x.com"),
  X_BEARER_TOKEN: z.string().optional(),
});

export interface Config {
  mode: Mode;
  env: Environment;
  host: string;
  port: number;
  dataFolder: string;
  logLevel: string;
  masterKey: string | undefined;
  rpcUrl: string;
  wsUrl: string;
  ipfsGateways: string[];
  x: { url: string; bearerToken: string } | undefined;
}

export function readConfig(environment: Environment, mode: Mode): Config {
  const env = readSettings(environmentSchema, environment);
  return {
    mode,
    env: environment,
    host: env.HOST,
    port: env.PORT,
    dataFolder: dataFolderOf(environment, mode),
    logLevel: env.LOG_LEVEL,
    masterKey: env.MASTER_KEY,
    rpcUrl: env.SOLANA_RPC_URL,
    wsUrl: env.SOLANA_WS_URL ?? env.SOLANA_RPC_URL.replace(/^http/i, "ws"),
    ipfsGateways: env.IPFS_GATEWAYS,
    x: env.X_BEARER_TOKEN === undefined ? undefined : { url: env.X_API_URL, bearerToken: env.X_BEARER_TOKEN },
  };
}
