import { z } from "zod";
import { type AccountName, isHandleOn, type SourceName } from "../../protocol/posts/sources";
import { DEFAULT_BELIEVE_HANDLE } from "../../server/posts/feed/believe";
import type { Environment } from "../settings/environment";
import { commaList, lowerCase, readSettings, WrongSettings } from "../settings/settings";
import { sourceDefinitions, sourceLabels } from "../sources";

const names = sourceLabels.map(({ name }) => name);
const SOURCE_NAMES = `must list some of ${names.join(", ")}, or be none`;

/** Only a Bluesky handle or a DID has a dot or a colon. */
const accountSchema = z
  .string()
  .transform((text): AccountName => ({ network: /[.:]/.test(text) ? "bluesky" : "x", handle: text.replace(/^@/, "") }))
  .refine(({ network, handle }) => isHandleOn(network, handle), "must list handles, parted by commas");

const sharedSchema = z.object({
  POST_SOURCES: lowerCase
    .transform((text) => (text === "none" || text === "off" ? "" : text))
    .pipe(commaList)
    .pipe(z.array(z.enum(names, SOURCE_NAMES)))
    .optional(),
  WATCHED_ACCOUNTS: commaList.pipe(z.array(accountSchema)).default([]),
  BELIEVE_HANDLE: z
    .string()
    .regex(/^@?\w{1,30}$/, "must be an X handle, or off")
    .transform((handle) => (handle.toLowerCase() === "off" ? null : handle.replace("@", "")))
    .default(DEFAULT_BELIEVE_HANDLE),
});

/** The settings that all sources share, with each source's own. */
export const postSettingsSchema = sourceDefinitions.reduce(
  (all, { settings }) => all.extend(settings.shape) as typeof all,
  sharedSchema,
);

type PostSettings = z.infer<typeof sharedSchema> & {
  isOn: (source: SourceName) => boolean;
  /** Why a source is off, or null if it is on. */
  whyOff: (source: SourceName) => string | null;
};

/** Without POST_SOURCES, every source that has its key is on. */
export function readPostSettings(env: Environment): PostSettings {
  const settings = readSettings(postSettingsSchema, env);
  function missingKey(source: SourceName): string | undefined {
    const key = sourceDefinitions.find(({ labels }) => labels.some(({ name }) => name === source))?.key;
    return key !== undefined && env[key] === undefined ? key : undefined;
  }
  function whyOff(source: SourceName): string | null {
    const key = missingKey(source);
    if (key) return `Set ${key} to turn it on.`;
    return settings.POST_SOURCES?.includes(source) === false ? "POST_SOURCES leaves it out." : null;
  }
  for (const source of settings.POST_SOURCES ?? []) {
    const key = missingKey(source);
    if (key) throw new WrongSettings([`POST_SOURCES names ${source}, which needs ${key}.`]);
  }
  return { ...settings, whyOff, isOn: (source) => whyOff(source) === null };
}
