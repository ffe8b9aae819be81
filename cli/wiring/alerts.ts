import { monitoredSources, monitoredNode } from "../../server/notifications/alerts/monitored-services";
import { OutageWatch } from "../../server/notifications/alerts/outage-watch";
import type { AlertParts } from "../../server/notifications/alerts/parts";
import { TelegramAlerts } from "../../server/notifications/alerts/telegram-alerts";
import { TelegramBot } from "../../server/notifications/alerts/telegram-bot";
import { TelegramQueue } from "../../server/notifications/alerts/telegram-queue";
import { readAccessSettings } from "./access-settings";
import type { Given, Wired } from "./infrastructure";

type Needs = "admission" | "users" | "settings" | "inbox" | "heartbeat" | "nodeFaults" | "posts";

export function wireAlerts(given: Given<Needs>): Wired<AlertParts> {
  const { mode, admission, users, settings, inbox, heartbeat, nodeFaults, posts, notices, changes, clock, log } = given;
  const { TELEGRAM_BOT_TOKEN: token, TELEGRAM_API_URL: apiUrl } = readAccessSettings(given.env);
  const queue = token
    ? new TelegramQueue(new TelegramBot(apiUrl, token, given.serviceHealth.telegram), clock)
    : undefined;
  const telegramAlerts = new TelegramAlerts({ mode, queue, admission, users, settings, inbox, changes, log });
  const outages = new OutageWatch({ users, notices, clock, log }, () => [
    ...monitoredNode(heartbeat.alive, nodeFaults.current()),
    ...monitoredSources(posts.sources()),
  ]);
  return { parts: { telegramAlerts }, running: [telegramAlerts, outages] };
}
