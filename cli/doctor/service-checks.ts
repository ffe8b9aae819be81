import { request } from "undici";
import { systemClock } from "../../protocol/base/clock";
import { TelegramWidget } from "../../server/accounts/telegram-widget";
import { Allowance } from "../../server/venues/jupiter/allowance";
import { Jupiter } from "../../server/venues/jupiter/client";
import type { Config } from "../config";
import type { Environment } from "../settings/environment";
import { type AccessSettings, readAccessSettings } from "../wiring/access-settings";
import { connectJupiter } from "../wiring/jupiter";
import { checkGateway } from "./ipfs-check";
import { senderChecks } from "./sender-checks";

/** Resolves with what it found, or rejects with what to fix. Services are named by number, as a URL may hold a key. */
export type Check = [name: string, run: () => string | Promise<string>];

const TIMEOUT_MS = 8_000;

async function call(
  url: URL,
  setting: string,
  post?: { body: string; headers: Record<string, string> },
): Promise<{ status: number; text: string }> {
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const { statusCode, body } = await request(url, { method: post ? "POST" : "GET", ...post, reset: true, signal });
    return { status: statusCode, text: await body.text() };
  } catch {
    throw new Error(`It cannot be reached. Check ${setting}.`);
  }
}

/** Calls the endpoint that takes transactions, without sending one. Any JSON-RPC reply passes. */
async function checkJito({ url, auth }: Config["jito"]): Promise<string> {
  const { status, text } = await call(new URL("/api/v1/transactions", url), "JITO_URL", {
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "getTipAccounts", params: [] }),
    headers: { "content-type": "application/json", ...(auth && { "x-jito-auth": auth }) },
  });
  if (status === 401 || status === 403) throw new Error(`It answered ${status}. Check JITO_AUTH.`);
  if (status >= 500 || !text.includes("jsonrpc")) throw new Error(`It answered ${status}. Check JITO_URL.`);
  return "answers";
}

async function checkTips({ tipUrl }: Config["jito"]): Promise<string> {
  const { status, text } = await call(new URL("/api/v1/bundles/tip_floor", tipUrl), "JITO_TIP_URL");
  if (!text.includes("landed_tips_75th_percentile"))
    throw new Error(`It answered ${status}, with no tips. Check JITO_TIP_URL.`);
  return "reports tips";
}

async function checkJupiter(env: Environment): Promise<string> {
  const transport = connectJupiter(env);
  try {
    await new Jupiter(transport, new Allowance(30, systemClock)).prices([]);
    return "prices SOL";
  } finally {
    await transport.close();
  }
}

async function checkBot(token: string, settings: AccessSettings): Promise<string> {
  const bot = new TelegramWidget({ token, username: undefined, apiUrl: settings.TELEGRAM_API_URL }, systemClock);
  const username = await bot.botUsername().catch(() => {
    throw new Error("It cannot be reached, or does not know the bot. Check TELEGRAM_BOT_TOKEN.");
  });
  return `@${username}${settings.TELEGRAM_OWNER_ID ? "" : ". Set TELEGRAM_OWNER_ID to get the owner's alerts"}`;
}

async function checkIssuer({ href }: URL): Promise<string> {
  const url = new URL(`${href.replace(/\/$/, "")}/.well-known/openid-configuration`);
  const { status, text } = await call(url, "TELEGRAM_OIDC_ISSUER");
  if (!text.includes("token_endpoint")) throw new Error(`It answered ${status}. Check TELEGRAM_OIDC_ISSUER.`);
  return "answers. Only a sign-in can test the client's secret";
}

export function telegramChecks(env: Environment): Check[] {
  const settings = readAccessSettings(env);
  const { TELEGRAM_BOT_TOKEN: token, TELEGRAM_CLIENT_SECRET, TELEGRAM_OIDC_ISSUER } = settings;
  const checks: Check[] = [];
  if (token) checks.push(["Telegram bot", () => checkBot(token, settings)]);
  if (TELEGRAM_CLIENT_SECRET) checks.push(["Telegram sign-in", () => checkIssuer(TELEGRAM_OIDC_ISSUER)]);
  return checks;
}

export function serviceChecks(config: Config): Check[] {
  const { ipfsGateways, jito, env } = config;
  const each = (name: string, urls: string[], check: (url: string) => Promise<string>): Check[] =>
    urls.map((url, index) => [`${name} ${index + 1}`, () => check(url)]);
  return [
    ["Jito", () => checkJito(jito)],
    ["Jito's tips", () => checkTips(jito)],
    ...senderChecks(config),
    ["Jupiter", () => checkJupiter(env)],
    ...each("IPFS gateway", ipfsGateways, checkGateway),
  ];
}
