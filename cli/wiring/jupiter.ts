import { z } from "zod";
import { Allowance } from "../../server/venues/jupiter/allowance";
import { Jupiter } from "../../server/venues/jupiter/client";
import { jupiterOverHttp } from "../../server/venues/jupiter/transport";
import type { Environment } from "../settings/environment";
import { httpUrl, readSettings } from "../settings/settings";
import type { Infrastructure } from "./infrastructure";

const RATE_RANGE = "must be a whole number from 10 to 100000";
export const jupiterSettingsSchema = z.object({
  JUPITER_URL: httpUrl.default("https://api.jup.ag"),
  JUPITER_API_KEY: z
    .string()
    .trim()
    .regex(/^[!-~]*$/, "must have no spaces or unusual characters")
    .optional(),
  JUPITER_REQUESTS_PER_MINUTE: z.coerce
    .number(RATE_RANGE)
    .int(RATE_RANGE)
    .min(10, RATE_RANGE)
    .max(100_000, RATE_RANGE)
    .optional(),
});
const DEFAULT_RATE = { keyless: 30, withKey: 60 };

export function connectJupiter(env: Environment): ReturnType<typeof jupiterOverHttp> {
  const { JUPITER_URL, JUPITER_API_KEY } = readSettings(jupiterSettingsSchema, env);
  return jupiterOverHttp(JUPITER_URL, JUPITER_API_KEY);
}

/** Undefined if the infrastructure has no way to reach Jupiter. */
export function buildJupiter({ jupiterTransport, env, clock }: Infrastructure): Jupiter | undefined {
  if (!jupiterTransport) return undefined;
  const { JUPITER_API_KEY, JUPITER_REQUESTS_PER_MINUTE } = readSettings(jupiterSettingsSchema, env);
  const rate = JUPITER_REQUESTS_PER_MINUTE ?? DEFAULT_RATE[JUPITER_API_KEY ? "withKey" : "keyless"];
  return new Jupiter(jupiterTransport, new Allowance(rate, clock));
}
