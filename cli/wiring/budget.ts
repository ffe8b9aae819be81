import { z } from "zod";
import { together } from "../../protocol/base/clock";
import { readQuantity } from "../../protocol/trading/typed";
import { NodeBudget } from "../../server/chain/budget/node-budget";
import { NodeUsage } from "../../server/chain/budget/node-usage";
import { readSettings } from "../settings/settings";
import type { Given, Infrastructure, Wired } from "./infrastructure";

const CREDITS_RANGE = "must be a whole number of credits, such as 10000000 or 10m, or 0 for no limit";
export const budgetSettingsSchema = z.object({
  NODE_CREDITS_PER_MONTH: z
    .string()
    .transform((text) => readQuantity(text).value)
    .pipe(z.number(CREDITS_RANGE).int(CREDITS_RANGE).min(0, CREDITS_RANGE))
    .optional(),
});

/** Nobody pays for the practice net. */
const DEFAULT_CREDITS = { live: 10_000_000, practice: 0 };

/** Wraps the transports to count credits, so it must be wired before anything that calls the node. */
export async function wireBudget(
  given: Given,
): Promise<Wired<Pick<Infrastructure, "transports"> & { nodeBudget: NodeBudget }>> {
  const { db, env, mode, transports, subscriptions, marketSubscriptions, clock, log } = given;
  const credits = readSettings(budgetSettingsSchema, env).NODE_CREDITS_PER_MONTH ?? DEFAULT_CREDITS[mode];
  const usage = new NodeUsage(db);
  await usage.load();
  const nodeBudget = new NodeBudget(credits, usage, clock, log);
  const sockets = [...new Set([subscriptions, marketSubscriptions])];
  const socketMeter = {
    start: () =>
      together(
        ...sockets.flatMap(({ received }) => received?.listen((size) => nodeBudget.noteSocketBytes(size)) ?? []),
      ),
  };
  return {
    parts: { nodeBudget, transports: transports.map((transport) => nodeBudget.metered(transport)) },
    running: [nodeBudget, socketMeter],
  };
}
