import { z } from "zod";
import { type RawTokens, rawTokens, smaller } from "../../../protocol/solana/money";
import { amountTextSchema } from "../../../protocol/solana/schemas";
import { type HoldingChange, shareText } from "../../market/traders/wallet-trades";
import { failuresIn, isInFlight, unsoldByLastFill } from "../attempts";
import type { Decision, OrderProgress, RunnerEvent } from "../decision";
import { PAUSE_AFTER_REFUSAL_MS, RECHECK_MS, retryPauseMs } from "../exits/retries";

/** The scale of `kept`. */
const WHOLE = 10n ** 18n;
/** How many of the wallet's sales are remembered. A check reads far fewer than this again, so none counts twice. */
const FALLS_KEPT = 200;

const placeSchema = z.object({ signature: z.string(), slot: z.number() });
/** A transaction's place on the chain. */
export type Place = z.infer<typeof placeSchema>;

export const mirrorMemorySchema = z.object({
  /** The followed wallet, and what the rule calls it. */
  address: z.string(),
  name: z.string(),
  /** Its buy, which the rule copied. */
  copied: placeSchema,
  /** Its token account's history has been read up to here. */
  checked: placeSchema,
  /** The part that its sales since then have left: two sales of half leave a quarter. */
  kept: amountTextSchema,
  /** The latest transactions that lowered its holding, so that none counts twice. */
  falls: z.array(z.string()),
});
export type MirrorMemory = z.infer<typeof mirrorMemorySchema>;

/** Each order stores the share that it leaves unsold, so what is still to be sold can be worked out after a crash. */
export const mirrorPlanSchema = z.object({ kept: amountTextSchema }).optional();

/** The sales that one rule owes in one coin. */
export interface MirrorState extends OrderProgress<z.infer<typeof mirrorPlanSchema>> {
  memory: MirrorMemory;
  /** The subject of the latest warning. The user gets one message for each. */
  warnedOf?: string;
  ended?: boolean;
}

export interface MirrorFacts {
  /** What the rule bought and still holds. Null while its buy or another sale is on its way, or its fills are being read. */
  held: RawTokens | null;
}

export type MirrorEvent =
  | ({ type: "fell"; isSale: boolean } & Place & HoldingChange)
  | ({ type: "checked" } & Place)
  /** Some of the wallet's transactions could not be read. */
  | { type: "gap" };

export interface MirrorSale {
  tokens: RawTokens;
  kept: string;
  reason: string;
}

type MirrorDecision = Decision<MirrorState, MirrorSale>;

export const newMemory = (wallet: Pick<MirrorMemory, "address" | "name">, copied: Place): MirrorMemory => ({
  ...wallet,
  copied,
  checked: copied,
  kept: String(WHOLE),
  falls: [],
});

const warn = (state: MirrorState, warnedOf: string, message: string): MirrorDecision => ({
  state: { ...state, warnedOf },
  intents: [{ type: "warn", message }],
});

/** Sales that are owed together are made together. */
function dueSale({ memory, attempts }: MirrorState, held: RawTokens): MirrorSale | undefined {
  const filled = attempts.findLast(({ status }) => status === "filled");
  // An order whose plan cannot be read counts as having caught up, so that it is not made again.
  const before = filled ? BigInt(filled.plan?.kept ?? memory.kept) : WHOLE;
  const after = smaller(before, BigInt(memory.kept));
  const rest = held - smaller(held, unsoldByLastFill(attempts));
  const tokens = rawTokens(held - (after === 0n ? 0n : (rest * after) / before));
  if (tokens === 0n) return undefined;
  const reason =
    after < before
      ? `${memory.name} sold ${shareText({ before, after })} of its holding.`
      : `${memory.name} sold, and this is what the pool could not pay for then.`;
  return { tokens, kept: String(after), reason };
}

function noteFall(state: MirrorState, fall: Extract<MirrorEvent, { type: "fell" }>): MirrorDecision {
  const { memory } = state;
  const { signature, slot, before, after, isSale } = fall;
  if (slot < memory.copied.slot || memory.falls.includes(signature)) return { state, intents: [] };
  const kept = isSale ? String((BigInt(memory.kept) * after) / before) : memory.kept;
  const next = { ...state, memory: { ...memory, kept, falls: [...memory.falls, signature].slice(-FALLS_KEPT) } };
  if (isSale) return { state: next, intents: [{ type: "wake", inMs: 0 }] };
  const fell = `${shareText(fall)} of ${memory.name}'s holding left it by a transfer, or on a venue that Mintwire does not read.`;
  return warn(next, after === 0n ? "left" : "moved", `${fell} Nothing of yours was sold for that.`);
}

/** Decides what a mirroring rule sells of one coin. Pure. */
export function decideMirror(state: MirrorState, event: RunnerEvent<MirrorFacts> | MirrorEvent): MirrorDecision {
  const { memory, attempts } = state;
  if (state.ended) return { state, intents: [] };
  switch (event.type) {
    case "fell":
      return noteFall(state, event);
    case "checked": {
      const checked = { signature: event.signature, slot: event.slot };
      return { state: { ...state, memory: { ...memory, checked } }, intents: [] };
    }
    case "gap": {
      const missed = `Some of ${memory.name}'s transactions could not be read, so a sale may have been missed.`;
      return warn(state, "gap", `${missed} Check your position.`);
    }
    case "refused": {
      const cause = event.refusal?.message ?? "The server's log has the cause.";
      // A share that is not worth its fee waits, and is sold with the next.
      const isSmallShare = event.refusal?.code === "order.tooSmall" && memory.kept !== "0";
      const told =
        event.stillDue && !isSmallShare && cause !== state.obstacle
          ? warn(
              state,
              `refused:${attempts.length}`,
              `${memory.name} sold, and your sale could not be sent yet. ${cause}`,
            )
          : { state, intents: [] };
      return {
        state: { ...told.state, obstacle: cause },
        intents: [...told.intents, { type: "wake", inMs: RECHECK_MS }],
      };
    }
    case "tick":
    case "confirm": {
      const { held } = event.facts;
      const isBusy = event.type === "tick" && (state.sending || isInFlight(attempts));
      if (isBusy || held === null) return { state, intents: [] };
      if (held === 0n) return { state: { ...state, ended: true }, intents: [{ type: "end" }] };
      const order = dueSale(state, held);
      if (!order) return { state, intents: [] };
      const pauses = {
        pauseAfterRefusalMs: PAUSE_AFTER_REFUSAL_MS,
        pauseAfterFailureMs: retryPauseMs(failuresIn(attempts)),
      };
      return { state, intents: [{ type: "order", key: `${order.kept} ${order.tokens}`, order, ...pauses }] };
    }
  }
}
