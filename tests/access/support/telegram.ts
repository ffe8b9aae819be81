import { createHash, createHmac } from "node:crypto";

export const BOT_TOKEN = "4242:a-token-that-only-these-tests-know";

let serial = 0;

/** What Telegram's widget would hand over. No two are alike, as each may be used only once. */
export function widgetLogin(fields: Record<string, string | number>, token = BOT_TOKEN) {
  const all = { first_name: "Ada", auth_date: Math.floor(Date.now() / 1_000) - ++serial, ...fields };
  const lines = Object.entries(all).map(([key, value]) => `${key}=${value}`);
  const key = createHash("sha256").update(token).digest();
  return { ...all, hash: createHmac("sha256", key).update(lines.sort().join("\n")).digest("hex") };
}

export const asQuery = (fields: object) =>
  new URLSearchParams(Object.entries(fields).map(([key, value]) => [key, String(value)])).toString();
