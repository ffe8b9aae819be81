import { z } from "zod";
import { type Cancel, type Clock, sleep } from "../../../protocol/base/clock";
import type { Address } from "../../../protocol/solana/address";
import type { ChainTransaction } from "../../chain/encoding/transaction";
import { COMMITMENT } from "../../chain/rpc";
import type { MarketSocket } from "./market-socket";
import type { RequestBudget, Urgency } from "./request-budget";

const notificationSchema = z.object({
  context: z.object({ slot: z.number() }),
  value: z.object({ signature: z.string(), err: z.unknown(), logs: z.array(z.string()) }),
});

/** A node can announce a transaction a moment before it will serve it. */
export const LOOKUP_PAUSES_MS = [0, 400, 1_500];

/** Gives `onLogs` each successful transaction that mentions the address. */
export function listenToLogs(
  socket: MarketSocket,
  address: Address,
  onHearing: (heard: boolean) => void,
  onLogs: (signature: string, slot: number, logs: string[]) => void,
  onFailed?: () => void,
): Cancel {
  return socket.subscribe({
    method: "logsSubscribe",
    params: [{ mentions: [address] }, { commitment: COMMITMENT }],
    onHeard: () => onHearing(true),
    onLost: () => onHearing(false),
    onResult(result) {
      // Three in four have failed, and nothing more is read of those.
      if ((result as { value?: { err?: unknown } } | null)?.value?.err) return onFailed?.();
      const { context, value } = notificationSchema.parse(result);
      if (value.err === null) onLogs(value.signature, context.slot, value.logs);
      else onFailed?.();
    },
  });
}

/** Null if the node does not give it. */
export async function fetchTransaction(
  { budget, clock }: { budget: RequestBudget; clock: Clock },
  signature: string,
  urgency: Urgency,
): Promise<ChainTransaction | null> {
  for (const pauseMs of LOOKUP_PAUSES_MS) {
    if (pauseMs > 0) await sleep(clock, pauseMs);
    const transaction = await budget.rpc[urgency].transaction(signature).catch(() => undefined);
    if (transaction) return transaction;
    // A refusal is not worth repeating, unless a launch would be lost.
    if (transaction === undefined && urgency !== "launch") break;
  }
  return null;
}
