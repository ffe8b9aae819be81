import { systemClock } from "../../protocol/base/clock";
import { messageOf } from "../../protocol/base/errors";
import { environmentSchema } from "../config";
import { parseMasterKey } from "../data/data-folder";
import { readAccessSettings } from "../wiring/access-settings";
import { billingSettingsSchema } from "../wiring/billing";
import { budgetSettingsSchema } from "../wiring/budget";
import { commitmentSchema } from "../wiring/chain";
import { readClusterSettings } from "../wiring/cluster-settings";
import { jupiterSettingsSchema } from "../wiring/jupiter";
import { readSender, staleBuySchema } from "../wiring/landing-settings";
import { marketSettingsSchema } from "../wiring/market";
import { operationsSettingsSchema } from "../wiring/operations-settings";
import { readPostSettings } from "../wiring/post-settings";
import { feeCapSchema, readLaunchpadLabels } from "../wiring/venues";
import { connectX } from "../wiring/x-settings";
import type { Environment } from "./environment";
import { readSettings, WrongSettings } from "./settings";

/** Every area's reader. A server reads them one at a time as it starts, and would stop at the first mistake. */
const readers: ((environment: Environment) => unknown)[] = [
  (env) => readSettings(environmentSchema, env),
  (env) => env.MASTER_KEY && parseMasterKey(env.MASTER_KEY, "MASTER_KEY"),
  (env) => readSettings(commitmentSchema, env),
  (env) => readClusterSettings(env),
  readPostSettings,
  (env) => connectX(env, systemClock),
  readAccessSettings,
  readLaunchpadLabels,
  readSender,
  (env) => readSettings(staleBuySchema, env),
  (env) => readSettings(feeCapSchema, env),
  (env) => readSettings(billingSettingsSchema, env),
  (env) => readSettings(jupiterSettingsSchema, env),
  (env) => readSettings(budgetSettingsSchema, env),
  (env) => readSettings(marketSettingsSchema, env),
  (env) => readSettings(operationsSettingsSchema, env),
];

/** A sentence for each setting that is missing or wrong. */
export function wrongSettings(environment: Environment): string[] {
  const problems = readers.flatMap((read) => {
    try {
      read(environment);
      return [];
    } catch (error) {
      return error instanceof WrongSettings ? error.problems : [messageOf(error)];
    }
  });
  return [...new Set(problems)];
}

/** Every name that a reader asks for, so that no second list has to be kept in step. */
export function settingNames(): string[] {
  const asked = new Set(["DATA_DIR"]);
  wrongSettings(new Proxy({}, { get: (_, name) => void asked.add(String(name)) }));
  return [...asked].filter((name) => /^[A-Z_]+$/.test(name));
}

const OPTIONAL = [
  { name: "X_BEARER_TOKEN", without: "no posts from X, and no smart followers" },
  { name: "TELEGRAM_BOT_TOKEN", without: "no Telegram alerts or sign-in" },
  { name: "JUPITER_API_KEY", without: "coins outside the built-in venues get Jupiter's lowest rate limit" },
  { name: "METRICS_TOKEN", without: "no metrics" },
];

/** The optional settings that are not set, and what goes without each. */
export const unsetOptions = (environment: Environment): typeof OPTIONAL =>
  OPTIONAL.filter(({ name }) => environment[name] === undefined);
