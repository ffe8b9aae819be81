import type { Clock } from "../../protocol/base/clock";
import type { Signal } from "../../protocol/base/signal";
import type { Mode } from "../../protocol/instance/instance";
import type { Notice } from "../../protocol/notifications/notice";
import type { Resource } from "../../protocol/socket";
import type { Log } from "./log";
import type { ServiceHealth } from "./service-health";

/** What every area may use. */
export interface Basics {
  mode: Mode;
  version: string;
  /** The operator's settings. Some are secrets. */
  env: Partial<Record<string, string>>;
  clock: Clock;
  log: Log;
  serviceHealth: ServiceHealth;
  notices: Signal<Notice>;
  /** Tells a user's open terminals to fetch something again. */
  changes: Signal<{ userId: string; resource: Resource }>;
}
