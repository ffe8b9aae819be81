import { z } from "zod";
import type { Clock } from "../../protocol/base/clock";
import { XApi } from "../../server/posts/x/x-api";
import type { Environment } from "../settings/environment";
import { httpUrl, readSettings } from "../settings/settings";

const xSchema = z.object({
  X_API_URL: httpUrl.default("https://api.x.com"),
  X_BEARER_TOKEN: z
    .string()
    .trim()
    .overwrite((token) => token.replace(/^Bearer\s+/i, ""))
    .regex(/^[!-~]+$/, "must be the token alone, with no spaces in it")
    .optional(),
});

/** Undefined when no token is set. */
export function connectX(env: Environment, clock: Clock): XApi | undefined {
  const { X_API_URL: url, X_BEARER_TOKEN: bearerToken } = readSettings(xSchema, env);
  return bearerToken === undefined ? undefined : new XApi({ url, bearerToken }, clock);
}
