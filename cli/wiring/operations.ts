import { type MonitoredService, OutageWatch } from "../../server/notifications/alerts/outage-watch";
import { BackupSchedule } from "../../server/operations/backup-schedule";
import { Health } from "../../server/operations/health";
import type { OperationsParts } from "../../server/operations/parts";
import { Disk } from "../../server/store/disk";
import { MEGABYTE } from "../../server/store/disk-reserve";
import { readSettings } from "../settings/settings";
import type { Given, Wired } from "./infrastructure";
import { operationsSettingsSchema } from "./operations-settings";

type Needs = "heartbeat" | "nodeFaults" | "solPrice" | "posts" | "venueTrials" | "outbox" | "disk" | "users";

const GRACE_MS = 30_000;

/** Wired before orders, since a buy is refused when the disk is nearly full. */
export function wireDisk({ dataFolder, env, clock, log }: Given): Wired<Pick<OperationsParts, "disk">> {
  const { MIN_FREE_DISK_MB } = readSettings(operationsSettingsSchema, env);
  const disk = dataFolder ? new Disk(dataFolder, MIN_FREE_DISK_MB * MEGABYTE, { clock, log }) : undefined;
  return { parts: { disk }, running: disk ? [disk] : [] };
}

export function wireOperations(given: Given<Needs>): Wired<OperationsParts> {
  const { dataFolder, env, db, disk, outbox, users, notices, clock, log } = given;
  const { heartbeat, nodeFaults, solPrice, posts, serviceHealth, venueTrials } = given;
  const { METRICS_TOKEN, DAILY_BACKUPS_KEPT } = readSettings(operationsSettingsSchema, env);
  const backups =
    dataFolder && disk
      ? new BackupSchedule(dataFolder, DAILY_BACKUPS_KEPT, { db, outbox, disk, clock, log })
      : undefined;

  const health = new Health({
    heartbeat,
    nodeFaults,
    solPrice,
    posts,
    serviceHealth,
    venueTrials,
    disk,
    backups,
    hasJupiter: given.jupiterTransport !== undefined,
    hasTelegram: env.TELEGRAM_BOT_TOKEN !== undefined,
  });
  // Alerts already watch the node and the post sources.
  const monitored = (): MonitoredService[] =>
    [...health.onDemandServices(), ...health.storage()].map(({ name, effect }) => ({
      name,
      trouble: effect,
      graceMs: GRACE_MS,
      audience: "operators",
    }));
  return {
    parts: { health, disk, backups, metricsToken: METRICS_TOKEN },
    running: [backups, new OutageWatch({ users, notices, clock, log }, monitored)].filter((part) => part !== undefined),
  };
}
