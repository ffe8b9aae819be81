import { z } from "zod";
import { type Clock, systemClock } from "../../protocol/base/clock";
import { Spending } from "../../server/posts/sources/spending";
import type { XAccount } from "../../server/posts/x/x-account";
import { X_ACTIVITY, XActivity } from "../../server/posts/x/x-activity";
import { XApi } from "../../server/posts/x/x-api";
import { X_STREAM, XFilteredStream } from "../../server/posts/x/x-filtered-stream";
import { XPostLookup } from "../../server/posts/x/x-lookup";
import { listRules, XRules } from "../../server/posts/x/x-rules";
import { listSubscriptions, XSubscriptions } from "../../server/posts/x/x-subscriptions";
import { xUserLookup } from "../../server/posts/x/x-users";
import type { Environment } from "../settings/environment";
import { httpUrl, lowerCase, readSettings, wholeNumber } from "../settings/settings";
import { CHECK_TIMEOUT_MS, type SourceDefinition } from "./definition";

const apiSettings = z.object({
  X_API_URL: httpUrl.default("https://api.x.com"),
  X_BEARER_TOKEN: z
    .string()
    .trim()
    .overwrite((token) => token.replace(/^Bearer\s+/i, ""))
    .regex(/^[!-~]+$/, "must be the token alone, with no spaces in it")
    .optional(),
});

const settings = apiSettings.extend({
  X_DAILY_CAP_USD: z
    .string()
    .regex(/^\$?\d{1,6}(\.\d{1,2})?$/, "must be an amount in dollars, such as 10 or 2.50")
    .transform((text) => Number(text.replace("$", "")))
    .default(10),
  X_SUBSCRIPTION_LIMIT: wholeNumber(0, 1_000_000).default(1_500),
  X_RULE_LIMIT: wholeNumber(0, 1_000_000).default(1_000),
  X_LOOKUP_WORD: lowerCase.pipe(z.enum(["tweet", "post"], "must be tweet or post")).default("tweet"),
});

function requireX(env: Environment, clock: Clock): XApi {
  const { X_API_URL: url, X_BEARER_TOKEN: bearerToken } = readSettings(
    apiSettings.required({ X_BEARER_TOKEN: true }),
    env,
  );
  return new XApi({ url, bearerToken }, clock);
}

/** Undefined when no token is set. */
export const connectX = (env: Environment, clock: Clock): XApi | undefined =>
  env.X_BEARER_TOKEN === undefined ? undefined : requireX(env, clock);

export const x: SourceDefinition = {
  labels: [X_ACTIVITY, X_STREAM],
  settings,
  key: "X_BEARER_TOKEN",
  async check(env, name) {
    const api = requireX(env, systemClock);
    const signal = AbortSignal.timeout(CHECK_TIMEOUT_MS);
    const found =
      name === "x-activity"
        ? `${(await listSubscriptions(api, signal)).length} subscription(s)`
        : `${(await listRules(api, signal)).length} rule(s)`;
    return `${found}, with a daily cap of $${readSettings(settings, env).X_DAILY_CAP_USD}`;
  },
  async wire({ env, db, list, launcher, isOn, clock, log }) {
    const { X_DAILY_CAP_USD, X_LOOKUP_WORD, X_SUBSCRIPTION_LIMIT, X_RULE_LIMIT } = readSettings(settings, env);
    const api = requireX(env, clock);
    const spending = await Spending.load(X_DAILY_CAP_USD, { db, clock, log });
    const userLookup = xUserLookup({ api, spending, list, clock, log });
    const postLookup = new XPostLookup(api, spending, X_LOOKUP_WORD);
    const account: XAccount = { api, spending, list, userLookup, postLookup, launcher, clock, log };
    const subscriptions = new XSubscriptions(account, X_SUBSCRIPTION_LIMIT);
    const rules = new XRules(account, X_RULE_LIMIT);
    const sources = [new XActivity(account, subscriptions, !isOn("x-stream")), new XFilteredStream(account, rules)];
    return {
      sources: sources.filter(({ health }) => isOn(health.label.name)),
      watchers: [subscriptions, rules].filter(({ source }) => isOn(source)),
      lookups: { x: userLookup },
      parts: { postSpending: spending },
      running: [spending],
    };
  },
};
