import { setTimeout as pause } from "node:timers/promises";
import { expect, test } from "vitest";
import { TelegramBot } from "../../server/notifications/alerts/telegram-bot";
import { TelegramQueue } from "../../server/notifications/alerts/telegram-queue";
import { ServiceStatus } from "../../server/base/service-health";
import { enterPractice } from "../support/api-client";
import { startStack } from "../support/stack";
import { BOT_TOKEN, startTelegram } from "../support/telegram-server";
import { VirtualClock } from "../support/virtual-clock";

async function startQueue() {
  const clock = new VirtualClock();
  const telegram = await startTelegram(() => clock.now());
  const queue = new TelegramQueue(new TelegramBot(telegram.url, BOT_TOKEN, new ServiceStatus(clock)), clock);
  async function until(done: () => boolean) {
    while (!done()) await pause(1).then(() => clock.advance(100));
  }
  return { clock, telegram, queue, until, texts: () => telegram.delivered.flatMap(({ text }) => text.split("\n\n")) };
}

test("a burst arrives whole and in order, within Telegram's rate and size", async () => {
  const { telegram, queue, until, texts } = await startQueue();
  const alerts = Array.from({ length: 30 }, (_, n) => `${n} ${"🚀".repeat(200)}`);
  for (const text of alerts) queue.add("7", text);
  await until(() => texts().length === 30);
  expect(texts()).toEqual(alerts);
  expect(telegram.delivered).toHaveLength(3);
  for (const n of [1, 2]) expect(telegram.delivered[n]!.at - telegram.delivered[n - 1]!.at).toBeGreaterThanOrEqual(1e3);
});

test("a limit is waited out and an outage retried, but a block is not", async () => {
  const { clock, telegram, queue, until, texts } = await startQueue();
  const start = clock.now();
  telegram.refusals.push({ error_code: 429, parameters: { retry_after: 17 } }, { error_code: 502 }, "hang up");
  queue.add("7", "stop fired");
  await until(() => texts().length === 1 && queue.obstacleOf("7") === null);
  expect(telegram.delivered[0]!.at - start).toBeGreaterThanOrEqual(27_000);

  telegram.refusals.push({ error_code: 403 });
  queue.add("7", "blocked");
  await until(() => queue.obstacleOf("7") !== null);
  expect(queue.obstacleOf("7")).toContain("press Start");
  queue.add("7", "unblocked");
  await until(() => texts().length === 2);
  expect(texts()).toEqual(["stop fired", "unblocked"]);
});

test("fills and exits reach the user's own chat as plain text, as their settings say", async () => {
  const telegram = await startTelegram(Date.now);
  const env = { TELEGRAM_BOT_TOKEN: BOT_TOKEN, TELEGRAM_API_URL: telegram.url, TELEGRAM_ALLOWED_IDS: "77" };
  const { engine, url, drills, logLines } = await startStack({ env });
  const { userId } = engine.wallets.require((await engine.practiceTrader!.enter()).id);
  const trader = await enterPractice(url);
  expect(await trader.get("/alerts")).toMatchObject({ telegramSetUp: false });
  await engine.db.updateTable("users").set({ identity: "telegram:77" }).where("id", "=", userId).execute();

  telegram.refusals.push({ error_code: 403 });
  expect((await trader.call("POST", "/alerts/test")).body.telegramObstacle).toContain("press Start");
  expect((await trader.call("POST", "/alerts/test")).body).toEqual({ telegramSetUp: true, telegramObstacle: null });

  const { mint } = drills.launch({ symbol: "\u202e<b>x.io" });
  await trader.call("POST", "/orders", { tradeId: "a", side: "buy", tokenAddress: mint });
  await expect.poll(() => telegram.delivered).toHaveLength(2);
  const { chat_id, text, parse_mode } = telegram.delivered[1]!;
  expect([chat_id, parse_mode]).toEqual(["77", undefined]);
  expect(text.split("\n")).toEqual([
    "Practice (simulated): Bought <b>x[.]io",
    expect.stringMatching(/^[\d.]+[km] tokens for 0\.\d{4} SOL at \$[\d.]+k MC in [\w ]+\.$/),
    mint,
  ]);

  await trader.call("PATCH", "/settings", { alerts: { fills: false } });
  await trader.call("POST", "/orders", { tradeId: "b", side: "buy", tokenAddress: mint });
  await expect.poll(async () => (await engine.inbox.list(userId)).length).toBe(2);
  await trader.call("POST", "/automations/panic");
  await expect.poll(() => telegram.delivered).toHaveLength(3);
  expect(telegram.delivered[2]!.text).toMatch(/^Practice \(simulated\): Exit fired: [^\n]+\n[^\n]+\n\w+$/);
  expect(logLines.join()).not.toContain(BOT_TOKEN);
});
