import type { z } from "zod";
import { messageOf } from "../../protocol/base/errors";
import { environmentSchema } from "../config";
import { parseMasterKey } from "../data/data-folder";
import { accessSettingsSchema, readAccessSettings } from "../wiring/access-settings";
import { billingSettingsSchema } from "../wiring/billing";
import { budgetSettingsSchema } from "../wiring/budget";
import { commitmentSchema } from "../wiring/chain";
import { clusterSettingsSchema, readClusterSettings } from "../wiring/cluster-settings";
import { developerSettingsSchema } from "../wiring/developers";
import { jupiterSettingsSchema } from "../wiring/jupiter";
import { readSender, senderSchema, staleBuySchema } from "../wiring/landing-settings";
import { marketSettingsSchema } from "../wiring/market";
import { operationsSettingsSchema } from "../wiring/operations-settings";
import { postSettingsSchema, readPostSettings } from "../wiring/post-settings";
import { recordingSettingsSchema } from "../wiring/research";
import { feeCapSchema, labelsSchema } from "../wiring/venues";
import type { Environment } from "./environment";
import { readSettings, WrongSettings } from "./settings";

interface SettingsGroup {
  schema: z.ZodObject;
  /** For a group that checks more than its schema does. It throws what is wrong. */
  read?: (environment: Environment) => unknown;
}

/** Every area's settings. A starting server reads them area by area, and would report only the first mistake. */
const groups: SettingsGroup[] = [
  { schema: environmentSchema },
  {
    schema: environmentSchema.pick({ MASTER_KEY: true }),
    read: (env) => env.MASTER_KEY && parseMasterKey(env.MASTER_KEY, "MASTER_KEY"),
  },
  { schema: commitmentSchema },
  { schema: clusterSettingsSchema, read: readClusterSettings },
  { schema: postSettingsSchema, read: readPostSettings },
  { schema: accessSettingsSchema.in, read: readAccessSettings },
  { schema: labelsSchema },
  { schema: senderSchema, read: readSender },
  { schema: staleBuySchema },
  { schema: feeCapSchema },
  { schema: billingSettingsSchema },
  { schema: jupiterSettingsSchema },
  { schema: budgetSettingsSchema },
  { schema: marketSettingsSchema },
  { schema: developerSettingsSchema },
  { schema: recordingSettingsSchema },
  { schema: operationsSettingsSchema },
];

/** A sentence for each setting that is missing or wrong. */
export function wrongSettings(environment: Environment): string[] {
  const problems = groups.flatMap(({ schema, read }) => {
    try {
      if (read) read(environment);
      else readSettings(schema, environment);
      return [];
    } catch (error) {
      return error instanceof WrongSettings ? error.problems : [messageOf(error)];
    }
  });
  return [...new Set(problems)];
}

export const settingNames = (): string[] => [
  ...new Set(["DATA_DIR", ...groups.flatMap(({ schema }) => Object.keys(schema.shape))]),
];

const OPTIONAL = [
  { name: "X_BEARER_TOKEN", without: "no posts from X, and no smart followers" },
  { name: "TELEGRAM_BOT_TOKEN", without: "no Telegram alerts or sign-in" },
  { name: "JUPITER_API_KEY", without: "coins outside the built-in venues get Jupiter's lowest rate limit" },
  { name: "METRICS_TOKEN", without: "no metrics" },
];

/** The optional settings that are not set, and what goes without each. */
export const unsetOptions = (environment: Environment): typeof OPTIONAL =>
  OPTIONAL.filter(({ name }) => environment[name] === undefined);
