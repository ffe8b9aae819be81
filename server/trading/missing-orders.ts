import type { Commitment } from "../chain/commitment";
import type { AtSlot, Rpc } from "../chain/rpc";
import { hasReached, type SignatureStatus, statusesOf } from "../chain/statuses";
import type { PendingOrder } from "./order-store";
import { isRefusedForGood } from "./patience";

/**
 * Every node keeps the statuses of its last 300 blocks, history or none, and an order can land only in the 150 up to
 * its last valid one. The rest is a margin.
 */
const CACHED_BLOCKS_AFTER_DEATH = 140;

/** The order can no longer land, and is too old for the status cache. Only history could have it. */
export interface OldFinding {
  kind: "old";
  history: "empty" | "refused" | "failed";
  /** Balances from this slot on include whatever it did. */
  deadBySlot: number;
}

export type Finding =
  | { kind: "landed"; status: SignatureStatus }
  /** It may land yet. */
  | { kind: "open" }
  | { kind: "expired" }
  | OldFinding;

interface Answer {
  finalized: { absoluteSlot: number; blockHeight: number };
  statuses: AtSlot<SignatureStatus | null>[];
  history: OldFinding["history"];
}

async function ask(node: Rpc, signatures: string[]): Promise<Answer> {
  const finalized = await node.finalized();
  try {
    return { finalized, statuses: await statusesOf(node, signatures, true), history: "empty" };
  } catch (error) {
    const history = isRefusedForGood(error) ? "refused" : "failed";
    return { finalized, statuses: await statusesOf(node, signatures), history };
  }
}

function findingOf(
  { last_valid_height }: PendingOrder,
  index: number,
  answers: Answer[],
  commitment: Commitment,
): Finding {
  const replies = answers.flatMap(({ statuses, ...answer }) => {
    const reply = statuses[index];
    return reply ? { ...answer, ...reply } : [];
  });
  const status = replies.map(({ value }) => value).find((value) => hasReached(commitment, value));
  if (status) return { kind: "landed", status };
  // "Not found" counts only from a node that has itself seen the block at which the order died.
  const pastDeath = replies.filter(
    ({ finalized, slot }) => finalized.blockHeight > last_valid_height && slot >= finalized.absoluteSlot,
  );
  if (pastDeath.length === 0 || replies.some(({ value }) => value)) return { kind: "open" };
  const stillCached = pastDeath.some(
    ({ finalized, slot }) =>
      finalized.blockHeight + (slot - finalized.absoluteSlot) <= last_valid_height + CACHED_BLOCKS_AFTER_DEATH,
  );
  if (stillCached) return { kind: "expired" };
  const said = (history: Answer["history"]): boolean => pastDeath.some((reply) => reply.history === history);
  const deadBySlot = Math.min(...pastDeath.map(({ finalized }) => finalized.absoluteSlot));
  return { kind: "old", deadBySlot, history: said("empty") ? "empty" : said("failed") ? "failed" : "refused" };
}

/** Asks every node what became of orders whose blockhashes may have run out. */
export async function searchFor(
  rpc: Rpc,
  commitment: Commitment,
  orders: PendingOrder[],
): Promise<Map<PendingOrder, Finding>> {
  const signatures = orders.map(({ signature }) => signature);
  const answers = (await Promise.allSettled(rpc.eachNode().map((node) => ask(node, signatures)))).flatMap((answer) =>
    answer.status === "fulfilled" ? answer.value : [],
  );
  return new Map(orders.map((order, index) => [order, findingOf(order, index, answers, commitment)]));
}
