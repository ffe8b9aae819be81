import { LRUCache } from "lru-cache";
import { z } from "zod";
import { type Cancel, type Clock, repeat } from "../../protocol/base/clock";
import { obtain } from "../../protocol/base/obtain";
import type { Address } from "../../protocol/solana/address";
import { growingTo } from "../base/cache-limit";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../base/durations";
import { attempt, type Log } from "../base/log";
import { COMMITMENT, type Rpc } from "../chain/rpc";
import type { InvoicesTable } from "../store/tables/funds";
import type { Invoices } from "./invoices";
import type { Memberships } from "./memberships";
import { amountPaid } from "./solana-pay";

interface Parts {
  invoices: Invoices;
  memberships: Memberships;
  rpc: Rpc;
  clock: Clock;
  log: Log;
}

/** What the chain has shown of one invoice. It is not stored, and is read again after a restart. */
interface InvoiceProgress {
  checkedAt: number;
  /** When someone last had its checkout on screen. */
  viewedAt: number;
  /** Final transactions that need no second look. */
  examined: Set<string>;
  confirming: boolean;
  short: bigint | null;
}

const POLL_MS = 2_000;
const WATCHED_MS = 30 * DAY_MS;
const PAGE = 1_000;
const pageSchema = z.array(z.object({ signature: z.string(), err: z.unknown() }));

/** A paid invoice is still watched, so that someone who scans its code twice gets what they paid for twice. */
function pauseFor({ paid_at }: InvoicesTable, { viewedAt, confirming }: InvoiceProgress, now: number): number {
  const idleMs = now - viewedAt;
  if (confirming || (paid_at === null && idleMs < 2 * MINUTE_MS)) return 0;
  if (idleMs < HOUR_MS) return MINUTE_MS;
  return idleMs < DAY_MS ? 10 * MINUTE_MS : 6 * HOUR_MS;
}

/** Looks for payments whether or not a tab is open, less often as an invoice grows old. */
export class PaymentWatcher {
  private readonly findings = new LRUCache<string, InvoiceProgress>(growingTo(50_000));

  constructor(private readonly parts: Parts) {}

  start(): Cancel {
    const { clock, log } = this.parts;
    return repeat(clock, POLL_MS, () => attempt(log, "look for payments", this.checkDue()));
  }

  /** The invoice's progress so far. Calling this keeps the invoice polled at the fastest rate. */
  view(invoice: InvoicesTable): Pick<InvoiceProgress, "confirming" | "short"> {
    return Object.assign(this.findingsOf(invoice), { viewedAt: this.parts.clock.monotonic() });
  }

  async check(invoice: InvoicesTable): Promise<void> {
    const findings = this.findingsOf(invoice);
    findings.checkedAt = this.parts.clock.monotonic();
    let confirming = false;
    for (const signature of await this.signaturesFor(invoice.reference)) {
      if (findings.examined.has(signature)) continue;
      // One transaction that cannot be read must not hide the payment behind it.
      const examining = this.examine(invoice, signature, findings).then((awaited) => (confirming ||= awaited));
      await attempt(this.parts.log, "examine a payment", examining);
    }
    findings.confirming = confirming;
  }

  private ageOf({ opened_at }: InvoicesTable): number {
    return Math.max(0, this.parts.clock.now() - Date.parse(opened_at));
  }

  private findingsOf(invoice: InvoicesTable): InvoiceProgress {
    return obtain(this.findings, invoice.id, () => ({
      checkedAt: -Infinity,
      viewedAt: this.parts.clock.monotonic() - this.ageOf(invoice),
      examined: new Set(),
      confirming: false,
      short: null,
    }));
  }

  private async checkDue(): Promise<void> {
    const { invoices, clock, log } = this.parts;
    const now = clock.monotonic();
    for (const invoice of await invoices.openedSince(clock.now() - WATCHED_MS)) {
      const findings = this.findingsOf(invoice);
      const due = now - findings.checkedAt >= pauseFor(invoice, findings, now);
      if (due) await attempt(log, "look for a payment", this.check(invoice));
    }
  }

  /** True if it is a full payment that is not final yet. */
  private async examine(invoice: InvoicesTable, signature: string, findings: InvoiceProgress): Promise<boolean> {
    const { rpc, memberships } = this.parts;
    const final = await rpc.transaction(signature, "finalized");
    const transaction = final ?? (await rpc.transaction(signature));
    const paid = transaction ? amountPaid(transaction, invoice) : 0n;
    const inFull = paid >= BigInt(invoice.lamports);
    if (!final) return inFull;
    if (inFull) await memberships.credit(invoice, signature, paid);
    else if (paid > 0n) findings.short = paid;
    findings.examined.add(signature);
    return false;
  }

  /** Every transaction that succeeded and names the reference, oldest first. */
  private async signaturesFor(reference: Address): Promise<string[]> {
    const found: z.infer<typeof pageSchema> = [];
    for (let more = true; more;) {
      const options = { limit: PAGE, commitment: COMMITMENT, before: found.at(-1)?.signature };
      const page = await this.parts.rpc.call("getSignaturesForAddress", [reference, options], pageSchema);
      found.push(...page);
      more = page.length === PAGE;
    }
    return found.flatMap(({ signature, err }) => (err ? [] : signature)).reverse();
  }
}
