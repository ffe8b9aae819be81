import pLimit from "p-limit";
import { type Cancel, type Clock, sleep, together } from "../../../protocol/base/clock";
import type { Address } from "../../../protocol/solana/address";
import { rawTokens } from "../../../protocol/solana/money";
import { backOffMs } from "../../../protocol/base/back-off";
import { attempt, type Log } from "../../base/log";
import { balanceOf, type Fill, NO_COSTS } from "../../positions/ledger";
import type { PositionStore } from "../../positions/position-store";
import { isoTime } from "../../store/database";
import type { Balances } from "../../wallets/balances";
import { isPaper, type TradingWallet, type Wallets } from "../../wallets/wallets";
import type { StoredOrder } from "../order-store";
import type { Outbox } from "../outbox";

interface Parts {
  outbox: Outbox;
  positionStore: PositionStore;
  wallets: Wallets;
  balances: Balances;
  clock: Clock;
  log: Log;
}

const READ_AFTER_MS = { first: 400, most: 60_000 };
const MINTS_PER_READ = 49;

/** Books the tokens that came or went outside Mintwire, so that positions always equal the chain. */
export class Reconciler {
  /** For each wallet, the coins whose accounts must be read before anything is booked. */
  private readonly unverified = new Map<string, { mints: Set<Address>; misses: number; cancel: Cancel }>();
  /** Airdropped tokens can arrive by the thousand, so they are booked one at a time, between other work. */
  private readonly unbought = pLimit(1);
  private running = false;

  constructor(private readonly parts: Parts) {}

  start(): Cancel {
    const { outbox, positionStore, wallets, balances } = this.parts;
    this.running = true;
    const following = new Map<string | null, Cancel>();
    const noteOrder = ({ status, signature, wallet_id, mint }: StoredOrder): void => {
      const wallet = wallets.get(wallet_id ?? "");
      if (!wallet || isPaper(wallet) || status === "refused") return;
      const release = following.get(signature);
      if (status === "pending") return void following.set(signature, release ?? balances.of(wallet).follow(mint));
      release?.();
      following.delete(signature);
      this.reconcile(wallet, mint);
    };
    outbox.pending().forEach(noteOrder);
    return together(
      outbox.updated.listen(noteOrder),
      balances.holdingChanged.listen(({ wallet, mint }) => this.reconcile(wallet, mint)),
      balances.listed.listen((wallet) =>
        positionStore.openIn(wallet.id).forEach(({ mint }) => this.reconcile(wallet, mint)),
      ),
      () => {
        this.running = false;
        for (const { cancel } of this.unverified.values()) cancel();
      },
    );
  }

  private reconcile(wallet: TradingWallet, mint: Address): void {
    const { outbox, positionStore, clock, log } = this.parts;
    const difference = this.difference(wallet, mint);
    if (difference === "unproven") return this.verifyLater(wallet, mint);
    if (!difference) return;
    const book = (): Promise<void> =>
      outbox.inTurn(wallet.id, async () => {
        const fill = this.difference(wallet, mint);
        if (fill === "unproven") this.verifyLater(wallet, mint);
        else if (fill) await positionStore.append(wallet.id, mint, fill);
      });
    const bought = positionStore.get(wallet.id, mint).position?.bought;
    void attempt(log, "reconcile a wallet", bought ? book() : this.unbought(() => sleep(clock, 0).then(book)));
  }

  private difference(wallet: TradingWallet, mint: Address): Fill | "unproven" | null {
    const { outbox, positionStore, wallets, balances, clock } = this.parts;
    // With an order in flight, a difference may well be our own trade.
    if (!this.running || !wallets.get(wallet.id) || outbox.pendingOf(wallet.id, mint).length > 0) return null;
    const book = positionStore.get(wallet.id, mint);
    const holding = balances.of(wallet).holding(mint);
    const change = holding ? holding.amount - balanceOf(book.position) : 0n;
    if (!holding || change === 0n) return null;
    // A list of token accounts can lag, so it is trusted only for a token that is new to the wallet. For any other,
    // the account itself is read first: a wrong removal would end a position and its stop.
    if (holding.slot < book.lastSlot || (!holding.proven && book.fillCount > 0)) return "unproven";
    const moved =
      change > 0n
        ? ({ kind: "received", tokens: rawTokens(change) } as const)
        : ({ kind: "removed", tokens: rawTokens(-change) } as const);
    return { ...moved, ...NO_COSTS, signature: null, slot: holding.slot, at: isoTime(clock.now()) };
  }

  private verifyLater(wallet: TradingWallet, mint: Address): void {
    const queued = this.unverified.get(wallet.id);
    if (queued?.mints.has(mint)) return;
    const mints = (queued?.mints ?? new Set<Address>()).add(mint);
    if (queued?.misses !== 0) this.readLater(wallet, mints, 0);
  }

  private readLater(wallet: TradingWallet, mints: Set<Address>, misses: number): void {
    const { clock, log } = this.parts;
    this.unverified.get(wallet.id)?.cancel();
    const read = (): void => void attempt(log, "read a token account", this.read(wallet, mints, misses));
    const waitMs = backOffMs(READ_AFTER_MS, misses, clock.jitter());
    this.unverified.set(wallet.id, { mints, misses, cancel: clock.after(waitMs, read) });
  }

  /** Bought coins go first. The wait doubles while the node's answers verify none of the coins. */
  private async read(wallet: TradingWallet, mints: Set<Address>, misses: number): Promise<void> {
    const { positionStore, balances } = this.parts;
    const rank = (mint: Address): number => (positionStore.get(wallet.id, mint).position?.bought ? 0 : 1);
    const isOpen = (mint: Address): boolean => this.difference(wallet, mint) === "unproven";
    const due = [...mints].filter(isOpen).sort((a, b) => rank(a) - rank(b));
    try {
      if (due.length > 0) await balances.of(wallet).read(due.slice(0, MINTS_PER_READ));
    } finally {
      for (const mint of mints) if (!isOpen(mint)) mints.delete(mint);
      if (mints.size > 0) this.readLater(wallet, mints, mints.size < due.length ? 0 : misses + 1);
      else this.unverified.delete(wallet.id);
    }
  }
}
