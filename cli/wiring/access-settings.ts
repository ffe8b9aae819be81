import { z } from "zod";
import { isLoopback } from "../../server/api/guards";
import type { Environment } from "../settings/environment";
import { commaList, httpUrl, readSettings } from "../settings/settings";

const telegramId = z.string().regex(/^\d+$/, "takes Telegram's numeric user ids, not names");
const address = httpUrl.transform((text) => new URL(text));

export const accessSettingsSchema = z
  .object({
    PUBLIC_URL: address
      .refine(
        ({ href, origin }) => href === `${origin}/`,
        "must be an address with no path, such as https://example.com",
      )
      .optional(),
    TELEGRAM_BOT_TOKEN: z
      .string()
      .regex(/^\d+:\S+$/, "must be the token from BotFather: digits, a colon, then letters")
      .optional(),
    TELEGRAM_BOT_USERNAME: z
      .string()
      .transform((name) => name.replace(/^(@|(https?:\/\/)?t\.me\/)/i, ""))
      .pipe(z.string().regex(/^\w+$/, "must be the bot's username, such as my_mintwire_bot"))
      .optional(),
    TELEGRAM_API_URL: httpUrl.default("https://api.telegram.org"),
    TELEGRAM_ALLOWED_IDS: commaList.pipe(z.array(telegramId)).default([]),
    TELEGRAM_OWNER_ID: telegramId.optional(),
    TELEGRAM_CLIENT_ID: z.string().optional(),
    TELEGRAM_CLIENT_SECRET: z.string().optional(),
    TELEGRAM_OIDC_ISSUER: address
      .refine(({ protocol, hostname }) => protocol === "https:" || isLoopback(hostname), "must be an https address")
      .prefault("https://oauth.telegram.org"),
  })
  // The client id defaults to the bot's id, which is the part of its token before the colon.
  .transform((env) => ({ ...env, TELEGRAM_CLIENT_ID: env.TELEGRAM_CLIENT_ID ?? env.TELEGRAM_BOT_TOKEN?.split(":")[0] }))
  .refine((env) => !env.TELEGRAM_CLIENT_SECRET || env.TELEGRAM_CLIENT_ID, {
    path: ["TELEGRAM_CLIENT_SECRET"],
    error: "needs TELEGRAM_BOT_TOKEN or TELEGRAM_CLIENT_ID beside it",
  });

export type AccessSettings = z.output<typeof accessSettingsSchema>;

export const readAccessSettings = (environment: Environment): AccessSettings =>
  readSettings(accessSettingsSchema, environment);
