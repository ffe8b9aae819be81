import { z } from "zod";
import type { Mode } from "../protocol/instance/instance";
import { dataFolderOf } from "./data/data-folder";
import type { Environment } from "./settings/environment";
import { commaList, httpUrl, readSettings } from "./settings/settings";

/** pump's gateway is first, since most coins' files are pinned there. ipfs.io is left out: it blocks scripts. */
const DEFAULT_GATEWAYS = "https://pump.mypinata.cloud,https://ipfs.4everland.io,https://ipfs.filebase.io";

const PORT_RANGE = "must be a whole number from 0 to 65535";

export const portSchema = z
  .string()
  .regex(/^\d{1,5}$/, PORT_RANGE)
  .transform(Number)
  .pipe(z.number().max(65_535, PORT_RANGE));

export const environmentSchema = z.object({
  HOST: z.string().default("127.0.0.1"),
  PORT: portSchema.default(4747),
  LOG_LEVEL: z
    .enum(["debug", "info", "warn", "error", "silent"], "must be debug, info, warn, error or silent")
    .default("info"),
  MASTER_KEY: z.string().optional(),
  SOLANA_RPC_URL: z
    .string("is needed to trade live: set it to your Solana node's address")
    .pipe(commaList)
    .pipe(z.array(httpUrl).min(1, "must be an http or https address")),
  SOLANA_WS_URL: commaList
    .pipe(z.array(z.url({ protocol: /^wss?$/, error: "must be a ws or wss address" })).min(1))
    .optional(),
  JITO_URL: httpUrl.default("https://mainnet.block-engine.jito.wtf"),
  JITO_TIP_URL: httpUrl.default("https://bundles.jito.wtf"),
  JITO_AUTH: z.string().optional(),
  IPFS_GATEWAYS: commaList.pipe(z.array(httpUrl)).prefault(DEFAULT_GATEWAYS),
});

export interface Config {
  mode: Mode;
  env: Environment;
  host: string;
  port: number;
  dataFolder: string;
  logLevel: string;
  masterKey: string | undefined;
  /** The preferred node. */
  rpcUrl: string;
  rpcUrls: string[];
  wsUrls: string[];
  jito: { url: string; tipUrl: string; auth: string | undefined };
  ipfsGateways: string[];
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
    rpcUrl: env.SOLANA_RPC_URL[0] as string,
    rpcUrls: env.SOLANA_RPC_URL,
    wsUrls: env.SOLANA_WS_URL ?? env.SOLANA_RPC_URL.map((url) => url.replace(/^http/i, "ws")),
    jito: { url: env.JITO_URL, tipUrl: env.JITO_TIP_URL, auth: env.JITO_AUTH },
    ipfsGateways: env.IPFS_GATEWAYS,
  };
}
