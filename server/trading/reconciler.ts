import type { Address } from "../../protocol/address";
import type { Cancel, Clock } from "../../protocol/clock";
import { rawTokens } from "../../protocol/money";
import { attempt, type Log } from "../log";
import { isoTime } from "../store/database";
import type { Balances } from "../wallets/balances";
import type { TradingWallet, Wallets } from "../wallets/wallets";
import type { Books } from "./books";
import { balanceOf, type Fill, NO_COSTS } from "./ledger";
import type { Outbox } from "./outbox";

interface Parts {
  outbox: Outbox;
  books: Books;
  wallets: Wallets;
  balances: Balances;
  clock: Clock;
  log: Log;
}

/** Books the tokens that came or went outside Mintwire, so that positions always equal the chain. */
export class Reconciler {
  constructor(private readonly parts: Parts) {}

  start(): Cancel {
    const { outbox, wallets, balances, log } = this.parts;
    const reconcile = (wallet: TradingWallet | undefined): void => {
      if (wallet && wallets.get(wallet.id))
        void attempt(
          log,
          "reconcile a wallet",
          outbox.inTurn(wallet.id, () => this.reconcile(wallet)),
        );
    };
    const stops = [
      balances.tokensChanged.listen(reconcile),
      outbox.updated.listen(({ status, wallet_id }) => {
        if (status !== "pending" && status !== "refused") reconcile(wallets.get(wallet_id ?? ""));
      }),
    ];
    return () => stops.forEach((stop) => stop());
  }

  private async reconcile(wallet: TradingWallet): Promise<void> {
    const { books, balances } = this.parts;
    const booked = books.openIn(wallet.id).map(({ mint }) => mint);
    for (const mint of new Set([...booked, ...balances.of(wallet).mints()])) {
      const fill = this.difference(wallet, mint);
      if (fill) await books.append(wallet.id, mint, fill);
    }
  }

  private difference(wallet: TradingWallet, mint: Address): Fill | null {
    const { outbox, books, balances, clock } = this.parts;
    const book = books.get(wallet.id, mint);
    const holding = balances.of(wallet).holding(mint);
    // With an order in flight, or a reading older than the last fill, a difference may well be our own trade.
    if (!holding || holding.slot < book.lastSlot || outbox.pendingOf(wallet.id, mint).length > 0) return null;
    const change = holding.amount - balanceOf(book.position);
    if (change === 0n) return null;
    const moved =
      change > 0n
        ? ({ kind: "received", tokens: rawTokens(change) } as const)
        : ({ kind: "removed", tokens: rawTokens(-change) } as const);
    return { ...moved, ...NO_COSTS, signature: null, slot: holding.slot, at: isoTime(clock.now()) };
  }
}
