import { type Cancel, repeat, together } from "../../../protocol/base/clock";
import { attempt, type Log } from "../../base/log";
import type { Commitment } from "../../chain/nodes/commitment";
import { COMMITMENT } from "../../chain/rpc";
import { hasReached, statusesOf } from "../../chain/statuses";
import type { Subscriptions } from "../../chain/subscriptions/node-socket";
import { isOnChain, type PendingOrder } from "../order-store";
import type { Broadcaster } from "./broadcaster";
import { type Finding, searchFor } from "./missing-orders";
import { Settler, type SettlerParts } from "./settler";

interface Parts extends SettlerParts {
  broadcaster: Broadcaster;
  subscriptions: Subscriptions;
  commitment: Commitment;
  log: Log;
}

interface Followed {
  sentAt: number;
  finding: Finding;
  askAgainAt: number;
  unsubscribe: Cancel;
}

const POLL_MS = 500;
const RESEND_MS = 1_500;
/** Only a node with history can settle an old withdrawal. That may take days, so it is asked for less often. */
const OLD_TRANSFER_POLL_MS = 60_000;

const holdingKey = ({ wallet_id, mint }: PendingOrder): string => `${wallet_id} ${mint}`;

/** Follows each pending order until the chain proves what became of it. No time-out ever decides. */
export class Confirmer {
  private readonly settler: Settler;
  private readonly followed = new Map<string, Followed>();
  /** The holdings being settled. That runs apart from the polling, so a slow one delays no other order. */
  private readonly settling = new Set<string>();
  private searching = false;
  private checking: Promise<void> | undefined;
  /** The signatures that the socket has reported since the last check began. */
  private readonly reported = new Set<string>();

  constructor(private readonly parts: Parts) {
    this.settler = new Settler(parts, (order) => this.findingOf(order));
  }

  start(): Cancel {
    const { outbox, clock } = this.parts;
    // After a restart, nobody knows whether these were ever sent.
    for (const order of outbox.pending().filter(isOnChain)) this.follow(order.signature, -Infinity);
    return together(
      outbox.updated.listen((order) => {
        const { status, signature, wallet_id } = order;
        if (signature === null || wallet_id === null || !isOnChain(order)) return;
        if (status === "pending") {
          this.settler.balanceFills.noteSent(wallet_id);
          return this.follow(signature, clock.monotonic());
        }
        this.followed.get(signature)?.unsubscribe();
        this.followed.delete(signature);
      }),
      repeat(clock, POLL_MS, () => this.resend()),
      repeat(clock, POLL_MS, () => this.check()),
      () => this.followed.clear(),
    );
  }

  /** A reply may be older than a report that came while it was awaited, and a stop must not wait for the next poll. */
  private check(): Promise<void> {
    if (this.checking) return this.checking;
    this.reported.clear();
    return (this.checking = attempt(this.parts.log, "check pending orders", this.checkAll()).finally(() => {
      this.checking = undefined;
      if ([...this.reported].some((signature) => this.followed.get(signature)?.finding.kind === "open"))
        void this.check();
    }));
  }

  /** A block reports all of its orders, and one check finds them all. */
  private noteReport(signature: string): void {
    if (this.followed.get(signature)?.finding.kind === "landed") return;
    this.reported.add(signature);
    void this.check();
  }

  private follow(signature: string, sentAt: number): void {
    const unsubscribe = this.parts.subscriptions.subscribe({
      method: "signatureSubscribe",
      params: [signature, { commitment: COMMITMENT }],
      onResult: () => this.noteReport(signature),
    });
    this.followed.set(signature, { sentAt, unsubscribe, askAgainAt: 0, finding: { kind: "open" } });
  }

  private findingOf({ signature }: PendingOrder): Finding | undefined {
    return this.followed.get(signature)?.finding;
  }

  private note({ signature, action }: PendingOrder, finding: Finding): void {
    const followed = this.followed.get(signature);
    if (!followed || followed.finding.kind === "landed") return;
    followed.finding = finding;
    if (finding.kind === "old" && action === "transfer")
      followed.askAgainAt = this.parts.clock.monotonic() + OLD_TRANSFER_POLL_MS;
  }

  private resend(): void {
    const { outbox, broadcaster, clock } = this.parts;
    for (const order of outbox.pending()) {
      const followed = this.followed.get(order.signature);
      if (followed?.finding.kind !== "open" || clock.monotonic() - followed.sentAt < RESEND_MS) continue;
      followed.sentAt = clock.monotonic();
      broadcaster.send(order);
    }
  }

  private async checkAll(): Promise<void> {
    const { outbox, rpc, blockhashes, commitment, clock, log } = this.parts;
    const orders = outbox
      .pending()
      .filter(isOnChain)
      .filter(({ signature }) => clock.monotonic() >= (this.followed.get(signature)?.askAgainAt ?? 0));
    const statuses = await statusesOf(
      rpc,
      orders.map(({ signature }) => signature),
    );
    const missing: PendingOrder[] = [];
    for (const [index, order] of orders.entries()) {
      const status = statuses[index]?.value;
      if (!status && (blockhashes.height ?? Infinity) > order.last_valid_height) missing.push(order);
      if (hasReached(commitment, status)) this.note(order, { kind: "landed", status });
    }
    this.settleHoldingsOf(orders.filter((order) => this.findingOf(order)?.kind === "landed"));
    const unknown = missing.filter((order) => this.findingOf(order)?.kind !== "landed");
    if (unknown.length > 0 && !this.searching) void attempt(log, "search for orders", this.search(unknown));
  }

  private async search(orders: PendingOrder[]): Promise<void> {
    this.searching = true;
    const findings = await searchFor(this.parts.rpc, this.parts.commitment, orders).finally(
      () => (this.searching = false),
    );
    for (const [order, finding] of findings) this.note(order, finding);
    this.settleHoldingsOf(orders);
  }

  private settleHoldingsOf(orders: PendingOrder[]): void {
    for (const order of orders) {
      const key = holdingKey(order);
      if (this.settling.has(key)) continue;
      this.settling.add(key);
      void this.settleHolding(order).then(() => this.settling.delete(key));
    }
  }

  /** The fills of one wallet and mint are booked in the chain's order, which average cost depends on. */
  private async settleHolding({ wallet_id, mint }: PendingOrder): Promise<void> {
    const { outbox, log } = this.parts;
    const slotOf = (order: PendingOrder): number => {
      const finding = this.findingOf(order);
      return finding?.kind === "landed" ? finding.status.slot : 0;
    };
    for (const order of outbox.pendingOf(wallet_id, mint).sort((a, b) => slotOf(a) - slotOf(b))) {
      const finding = this.findingOf(order);
      if (finding) await attempt(log, "settle an order", this.settler.settle(order, finding));
      if (finding?.kind === "landed" && this.findingOf(order)) return;
    }
  }
}
