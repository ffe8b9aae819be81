import type { Address } from "../../../protocol/solana/address";
import type { Commitment } from "../../chain/nodes/commitment";
import type { AtSlot, Rpc } from "../../chain/rpc";
import { hasReached, type SignatureStatus, statusesOf } from "../../chain/statuses";
import type { PendingOrder } from "../order-store";
import { isRefusedForGood } from "./reply-deadlines";
import { readSigned } from "./signed-order";

/**
 * Every node caches the statuses of its last 300 blocks, and an order can land only in the 150 before it expires. So
 * a landed order stays cached for at least 150 blocks after its expiry. This is that, less a margin.
 */
const CACHED_BLOCKS_AFTER_EXPIRY = 140;
const MOST_LISTED = 1_000;

/** The order can no longer land, and is too old for the status cache. No node's history shows whether it did. */
export interface OldFinding {
  kind: "old";
  history: "empty" | "refused" | "failed";
  /** Balances from this slot on include whatever it did. */
  finalBySlot: number;
  /** A little high if slots have been skipped since. */
  lastValidSlot: number;
}

export type Landed = Pick<SignatureStatus, "slot" | "err">;

export type Finding =
  | { kind: "landed"; status: Landed }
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
  // "Not found" counts only from a node that has itself finalized the block at which the order expired.
  const pastExpiry = replies.filter(
    ({ finalized, slot }) => finalized.blockHeight > last_valid_height && slot >= finalized.absoluteSlot,
  );
  if (pastExpiry.length === 0 || replies.some(({ value }) => value)) return { kind: "open" };
  const stillCached = pastExpiry.some(
    ({ finalized, slot }) =>
      finalized.blockHeight + (slot - finalized.absoluteSlot) <= last_valid_height + CACHED_BLOCKS_AFTER_EXPIRY,
  );
  if (stillCached) return { kind: "expired" };
  const said = (history: Answer["history"]): boolean => pastExpiry.some((reply) => reply.history === history);
  const finalBySlot = Math.min(...pastExpiry.map(({ finalized }) => finalized.absoluteSlot));
  const lastValidSlot = Math.min(
    ...pastExpiry.map(({ finalized }) => finalized.absoluteSlot - finalized.blockHeight + last_valid_height),
  );
  const history = said("empty") ? "empty" : said("failed") ? "failed" : "refused";
  return { kind: "old", finalBySlot, lastValidSlot, history };
}

/** A wallet's latest transactions, as far as any node knows them. */
type Listing = (Landed & { signature: string })[];

/** Asks each node, and leaves out those that fail. */
async function fromEach<Reply>(nodes: Rpc[], question: (node: Rpc) => Promise<Reply>): Promise<Reply[]> {
  const answers = await Promise.allSettled(nodes.map(question));
  return answers.flatMap((answer) => (answer.status === "fulfilled" ? [answer.value] : []));
}

/** A node may give no status for a transaction that it has. If that order expired, it could be placed twice. */
async function crossCheck(nodes: Rpc[], order: PendingOrder, finding: Finding, listing: Listing): Promise<Finding> {
  const listed = listing.find(({ signature }) => signature === order.signature);
  if (listed) return { kind: "landed", status: listed };
  if (finding.kind === "expired" && listing.length > 0) return finding;
  // Some nodes silently search little or no history. Trust "not found" only if the listing reaches back far enough.
  if (
    finding.kind === "old" &&
    finding.history === "empty" &&
    listing.some(({ slot }) => slot <= finding.lastValidSlot)
  )
    return { kind: "expired" };
  const transactions = await fromEach(nodes, (node) => node.transaction(order.signature));
  const found = transactions.find((transaction) => transaction?.signature === order.signature);
  return found ? { kind: "landed", status: { slot: found.slot, err: found.fault as Landed["err"] } } : finding;
}

/** Asks every node what became of orders whose blockhashes may have run out. */
export async function searchFor(
  rpc: Rpc,
  commitment: Commitment,
  orders: PendingOrder[],
): Promise<Map<PendingOrder, Finding>> {
  const nodes = rpc.eachNode();
  const signatures = orders.map(({ signature }) => signature);
  const answers = await fromEach(nodes, (node) => ask(node, signatures));
  const listings = new Map<Address, Promise<Listing[]>>();
  async function find(order: PendingOrder, index: number): Promise<[PendingOrder, Finding]> {
    const finding = findingOf(order, index, answers, commitment);
    if (finding.kind === "landed" || finding.kind === "open") return [order, finding];
    const { payer } = readSigned(order);
    const listing = listings.get(payer) ?? fromEach(nodes, (node) => node.signaturesFor(payer, MOST_LISTED));
    listings.set(payer, listing);
    return [order, await crossCheck(nodes, order, finding, (await listing).flat())];
  }
  return new Map(await Promise.all(orders.map(find)));
}
