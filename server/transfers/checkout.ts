import type { Invoice } from "../../protocol/accounts/billing";
import type { PlanId } from "../../protocol/accounts/plan";
import { Refusal } from "../../protocol/base/errors";
import { SerialQueues } from "../base/queues";
import type { BillingParts } from "../billing/parts";
import { paymentUrl } from "../billing/solana-pay";
import type { OrderStore, StoredOrder } from "../execution/order-store";
import { PLAN_PAYMENT_PREFIX } from "../positions/statement";
import type { InvoicesTable } from "../store/tables/funds";
import type { TradingWallet } from "../wallets/wallets";
import type { Transfers } from "./transfers";

interface Parts extends Pick<BillingParts, "invoices" | "paymentWatcher"> {
  transfers: Transfers;
  orders: OrderStore;
}

/** Derived, so that a second click or a restart finds the payment that was already made. */
const paymentId = ({ id }: InvoicesTable, tries: number): string => `${PLAN_PAYMENT_PREFIX}${id}:${tries}`;
const isSent = (order: StoredOrder | undefined): boolean => order?.status === "pending" || order?.status === "filled";

/** An invoice as its user sees it, and paying it from a trading wallet. */
export class Checkout {
  private readonly turns = new SerialQueues();

  constructor(private readonly parts: Parts) {}

  async open(userId: string, planId: PlanId): Promise<Invoice> {
    return this.describe(await this.parts.invoices.open(userId, planId));
  }

  async show(userId: string, invoiceId: string): Promise<Invoice> {
    return this.describe(await this.parts.invoices.require(userId, invoiceId));
  }

  /** The transfer carries the reference, and is credited from the chain like any other payment. */
  pay(wallet: TradingWallet, invoiceId: string): Promise<Invoice> {
    const { invoices, paymentWatcher, transfers } = this.parts;
    return this.turns.run(invoiceId, async () => {
      const invoice = await invoices.require(wallet.userId, invoiceId);
      const tries = await this.walletPayments(invoice);
      if (isSent(tries.at(-1))) return this.describe(invoice);
      await paymentWatcher.check(invoice);
      if ((await this.show(wallet.userId, invoiceId)).status !== "open") {
        throw new Refusal("invoice.closed", "This invoice has already been paid.");
      }
      const { recipient: to, reference, lamports } = invoice;
      await transfers.send(paymentId(invoice, tries.length), "", { wallet, to, reference, amount: BigInt(lamports) });
      return this.describe(invoice);
    });
  }

  private async walletPayments(invoice: InvoicesTable): Promise<StoredOrder[]> {
    const found: StoredOrder[] = [];
    for (;;) {
      const order = await this.parts.orders.find(invoice.user_id, paymentId(invoice, found.length));
      if (!order) return found;
      found.push(order);
    }
  }

  private async describe(invoice: InvoicesTable): Promise<Invoice> {
    const { confirming, short } = this.parts.paymentWatcher.view(invoice);
    const payment = (await this.walletPayments(invoice)).at(-1);
    return {
      id: invoice.id,
      planId: invoice.plan_id,
      amountLamports: invoice.lamports,
      recipient: invoice.recipient,
      reference: invoice.reference,
      url: paymentUrl(invoice),
      status: invoice.paid_at !== null ? "paid" : confirming || isSent(payment) ? "confirming" : "open",
      shortLamports: short?.toString() ?? null,
      walletPayment: payment ? { status: payment.status, error: payment.error } : null,
    };
  }
}
