import { type Cancel, type Clock, repeat, together } from "../../protocol/clock";
import { NO_LAMPORTS } from "../../protocol/money";
import type { Blockhashes } from "../chain/blockhashes";
import { networkFee, Template } from "../chain/template";
import { attempt, type Log } from "../log";
import { closeHolding } from "../venues/token-instructions";
import type { Balances } from "../wallets/balances";
import type { TradingWallet, Wallets } from "../wallets/wallets";
import type { Books } from "./books";
import type { OrderStore } from "./order-store";
import type { Outbox } from "./outbox";

interface Parts {
  outbox: Outbox;
  store: OrderStore;
  books: Books;
  wallets: Wallets;
  balances: Balances;
  blockhashes: Blockhashes;
  clock: Clock;
  log: Log;
}

const SWEEP_MS = 2_000;
const MOST_TRIES = 3;
const COMPUTE_UNITS = 10_000;

/** Closes the token accounts that sales have emptied. It is never part of the sale, which it could make fail. */
export class RentRecovery {
  private readonly givenUp = new Set<string>();

  constructor(private readonly parts: Parts) {}

  start(): Cancel {
    const { wallets, balances, outbox, clock, log } = this.parts;
    const due = new Set<string>();
    return together(
      balances.tokensChanged.listen(({ id }) => due.add(id)),
      outbox.updated.listen(({ wallet_id, status }) => wallet_id && status !== "pending" && due.add(wallet_id)),
      repeat(clock, SWEEP_MS, async () => {
        const walletIds = [...due];
        due.clear();
        for (const wallet of walletIds.flatMap((id) => wallets.get(id) ?? [])) {
          for (const mint of balances.of(wallet).mints()) {
            if (this.emptied(wallet, mint)) await attempt(log, "recover rent", this.close(wallet, mint));
          }
        }
      }),
    );
  }

  private emptied(wallet: TradingWallet, mint: string): { id: string; program: string } | null {
    const { outbox, books, balances } = this.parts;
    const { soldOutAt, lastSlot } = books.get(wallet.id, mint);
    const holding = balances.of(wallet).holding(mint);
    if (soldOutAt === null || !holding?.program || holding.amount > 0n || holding.frozen || holding.slot < lastSlot)
      return null;
    const id = `rent:${wallet.id}:${mint}:${soldOutAt}`;
    return this.givenUp.has(id) || outbox.pendingOf(wallet.id, mint).length > 0
      ? null
      : { id, program: holding.program };
  }

  private async close(wallet: TradingWallet, mint: string): Promise<void> {
    const { outbox, blockhashes } = this.parts;
    const blockhash = await blockhashes.fresh();
    await outbox.inTurn(wallet.id, async () => {
      const account = this.parts.wallets.get(wallet.id) && this.emptied(wallet, mint);
      const tradeId = account && (await this.nextTry(wallet.userId, account.id));
      if (!account || !tradeId) return;
      const template = new Template(wallet.address, [
        closeHolding(wallet.address, { address: mint, program: account.program }),
      ]);
      const reserved_lamports = networkFee(NO_LAMPORTS).toString();
      await outbox.send(
        { user_id: wallet.userId, trade_id: tradeId, action: "close", fingerprint: "", mint, reserved_lamports },
        { wallet, template, blockhash, unitLimit: COMPUTE_UNITS, priorityFee: NO_LAMPORTS, amounts: {} },
      );
    });
  }

  /** Ids are derived, so the count of tries survives a restart. */
  private async nextTry(userId: string, id: string): Promise<string | null> {
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const earlier = await this.parts.store.find(userId, `${id}:${tries}`);
      if (!earlier) return `${id}:${tries}`;
      if (earlier.status === "filled") break;
    }
    this.givenUp.add(id);
    return null;
  }
}
