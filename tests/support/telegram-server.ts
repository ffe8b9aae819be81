import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export const BOT_TOKEN = "4242:secret-bot-token";

/** The Bot API's sendMessage. `refusals` are answered first, in order. */
export async function startTelegram(now: () => number) {
  const telegram = {
    url: "",
    tries: 0,
    delivered: [] as { chat_id: string; text: string; parse_mode?: string; at: number }[],
    refusals: [] as ({ error_code: number; parameters?: object } | "hang up")[],
  };
  const server = createServer(async (request, response) => {
    const body = await json(request);
    const wrong = request.url !== `/bot${BOT_TOKEN}/sendMessage` ? 404 : body.text.length > 4_096 ? 400 : 0;
    const refusal = wrong ? { error_code: wrong } : telegram.refusals.shift();
    telegram.tries++;
    if (refusal === "hang up") return void request.socket.destroy();
    if (!refusal) telegram.delivered.push({ ...body, at: now() });
    response.writeHead(refusal?.error_code ?? 200).end(JSON.stringify({ ok: !refusal, ...refusal }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  telegram.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return telegram;
}
