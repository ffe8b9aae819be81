import { z } from "zod";
import { addressSchema, amountTextSchema, signedAmountTextSchema } from "../../../protocol/solana/schemas";
import { type Override, overrideSchema } from "../../../protocol/trading/automation";
import { type Level, levelSchema } from "../../../protocol/trading/strategy";
import { NO_ORDERS, type OrderProgress } from "../decision";

/** A level whose trigger was met. The plan stored with an exit's order is a list of these. */
export const dueLevelSchema = levelSchema.extend({
  reason: z.string(),
  /** After a partial sale: the raw tokens still to sell, for all of that sale's levels together. */
  owed: amountTextSchema.optional(),
});
export type DueLevel = z.infer<typeof dueLevelSchema>;

/** What must survive a restart and cannot be read from the position's orders. These names are in users' databases. */
export const savedExitsSchema = z
  .object({
    /** The user's choice for this position. Without one, it follows its wallet's strategy. */
    override: overrideSchema,
    overriddenAt: z.string(),
    /** Fired levels that the user has armed again, each as "attempt number:level id". */
    rearmed: z.array(z.string()),
    /** Attempts numbered below this were called off, and are not retried. */
    calledOffBefore: z.number(),
    /** Attempts numbered below this do not count as failures, because their exit stopped being due. */
    countFrom: z.number(),
    /** Due stops that no order records yet, the attempt that will sell them, and the lamports invested by then. */
    unsent: z.object({ levels: z.array(dueLevelSchema), forTry: z.number(), invested: signedAmountTextSchema }),
    /** How many attempts had settled when the user last changed a strategy. */
    settledAtEdit: z.number(),
    /** By order id: the share of the price, in millionths, that each of our sales in flight will leave. */
    saleImpacts: z.record(z.string(), z.number()),
    /** The position's first buy. When this changes, `peak` and `creatorSold` start again. */
    boughtAt: z.string().nullable(),
    /** The trailing stop's highest sale price, in lamports per `PRICE_SCALE` raw tokens. */
    peak: signedAmountTextSchema,
    /** A creator's sale counts only after this slot. Set while that level is armed. */
    creatorWatchedFrom: z.number(),
    creatorSold: z.boolean(),
    /** The wallets that the coin's launch names. Stored, because a node may soon forget the launch. */
    launchedBy: z.array(addressSchema),
    /** Set by a restore, and no level is armed while it is. `slot` is that of the position's last fill in the backup. */
    restored: z.object({ at: z.string(), slot: z.number(), history: z.enum(["unread", "traded", "unreadable"]) }),
  })
  .partial();
export type SavedExits = z.infer<typeof savedExitsSchema>;

/** The levels that are set for a position, fired or not, and where they come from. */
export interface ExitConfig {
  source: Override["source"];
  strategyId: string | null;
  levels: Level[];
}

/** Everything that is known about one position's exits, as plain data. */
export interface ExitState extends OrderProgress<DueLevel[]> {
  config: ExitConfig;
  saved: SavedExits;
  /** When a level first became due while another of the wallet's orders in this coin was in flight. Monotonic. */
  dueDuringTradeSince: number | null;
  /** Why a sale by the coin's creator would go unnoticed. */
  creatorProblem: string | null;
}

export function newExitState(config: ExitConfig, saved: SavedExits = {}): ExitState {
  return { ...NO_ORDERS, config, saved, dueDuringTradeSince: null, creatorProblem: null };
}

/** Returns the same state if nothing differs, so that an idle tick writes nothing. */
export function withSaved(state: ExitState, change: SavedExits): ExitState {
  const saved: Record<string, unknown> = state.saved;
  if (Object.entries(change).every(([name, value]) => saved[name] === value)) return state;
  return { ...state, saved: { ...saved, ...change } };
}
