import { request } from "undici";
import { WebSocket } from "ws";
import { z } from "zod";
import { httpTransport } from "../server/chain/http-transport";
import { Rpc } from "../server/chain/rpc";
import type { Config } from "./config";

/** Resolves with what it found, or rejects with what to mend. It names a service by its number, since an address may hold a key. */
export type Check = [name: string, run: () => string | Promise<string>];

const TIMEOUT_MS = 8_000;
/** An empty file, whose content is in its own address. */
const EMPTY_CID = "bafkqaaa";
const rulesSchema = z.object({ data: z.array(z.unknown()).default([]) });

async function checkNode(url: string): Promise<string> {
  const transport = httpTransport(url);
  try {
    return `at slot ${(await new Rpc(transport.call).latestBlockhash()).slot}`;
  } finally {
    await transport.close();
  }
}

function checkSocket(url: string): Promise<string> {
  const socket = new WebSocket(url);
  let timer: NodeJS.Timeout;
  return new Promise<string>((resolve, reject) => {
    timer = setTimeout(() => reject(new Error("It reports no slots. Check SOLANA_WS_URL.")), TIMEOUT_MS);
    socket.on("error", () => reject(new Error("It cannot be reached. Check SOLANA_WS_URL.")));
    socket.on("open", () => socket.send(JSON.stringify({ jsonrpc: "2.0", id: 1, method: "slotSubscribe" })));
    socket.on("message", (frame: Buffer) => frame.includes("slotNotification") && resolve("reports slots"));
  }).finally(() => {
    clearTimeout(timer);
    socket.terminate();
  });
}

async function get(url: URL, headers: Record<string, string> = {}): Promise<{ status: number; text: string }> {
  try {
    const { statusCode, body } = await request(url, { headers, reset: true, signal: AbortSignal.timeout(TIMEOUT_MS) });
    return { status: statusCode, text: await body.text() };
  } catch {
    throw new Error("It cannot be reached.");
  }
}

async function checkX(x: Config["x"]): Promise<string> {
  if (!x) throw new Error("X_BEARER_TOKEN is not set, so the feed will be empty.");
  const { status, text } = await get(new URL("/2/tweets/search/stream/rules", x.url), {
    authorization: `Bearer ${x.bearerToken}`,
  });
  if (status !== 200) throw new Error(`X answered ${status}.${status === 401 ? " Check X_BEARER_TOKEN." : ""}`);
  const { length } = rulesSchema.parse(JSON.parse(text)).data;
  if (length === 0) throw new Error("The stream has no rules, so it will carry no posts. Add some at X.");
  return `${length} stream rule(s)`;
}

async function checkGateway(gateway: string): Promise<string> {
  const { status } = await get(new URL(`/ipfs/${EMPTY_CID}`, gateway));
  if (status === 429 || status === 403 || status >= 500)
    throw new Error(`It answered ${status}. Choose another in IPFS_GATEWAYS.`);
  return "answers";
}

export function serviceChecks({ rpcUrls, wsUrls, ipfsGateways, x }: Config): Check[] {
  const each = (name: string, urls: string[], check: (url: string) => Promise<string>): Check[] =>
    urls.map((url, index) => [`${name} ${index + 1}`, () => check(url)]);
  return [
    ...each("Solana node", rpcUrls, checkNode),
    ...each("Solana socket", wsUrls, checkSocket),
    ["X", () => checkX(x)],
    ...each("IPFS gateway", ipfsGateways, checkGateway),
  ];
}
