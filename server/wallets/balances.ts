import { type Cancel, together } from "../../protocol/base/clock";
import { Signal } from "../../protocol/base/signal";
import type { Address } from "../../protocol/solana/address";
import { type ChainAccess, type Holding, WalletBalances } from "./wallet-balances";
import { isPaper, requireReal, type TradingWallet, type Wallets } from "./wallets";
import { type Lamports, larger } from "../../protocol/solana/money";
import type { Pool } from "../venues/venue";

/** What a wallet holds, whether it is real or paper. */
export interface BalanceView {
  /** The chain holds these funds, so it can simulate their swaps, and has their history. */
  readonly onChain: boolean;
  /** Null until it is known. */
  readonly lamports: Lamports | null;
  holding(mint: Address): (Pick<Holding, "amount" | "frozen"> & Partial<Holding>) | undefined;
  /** Tokens that it has sold without the pool's paying for them, as a paper wallet does. */
  unpaidSales?(mint: Address): bigint;
  ensureKnown(): Promise<void>;
  /** Keeps a holding current until it is released. */
  follow(mint: Address): Cancel;
  /** Looks for tokens that have arrived from outside. */
  renewLists(): void;
}

/** The pool as the wallet meets it. One that is short of SOL must not pay a paper wallet the same SOL twice. */
export function poolFor(funds: Pick<BalanceView, "unpaidSales">, mint: Address, pool: Pool): Pool {
  const unpaid = funds.unpaidSales?.(mint);
  if (!unpaid || pool.mostSold === undefined) return pool;
  return Object.assign(Object.create(pool) as Pool, { mostSold: larger(0n, pool.mostSold - unpaid) });
}

/** Follows every real wallet's balances on the chain. */
export class Balances {
  readonly solChanged = new Signal<TradingWallet>();
  /** The node has reported a holding, which may not have changed. */
  readonly holdingChanged = new Signal<{ wallet: TradingWallet; mint: Address }>();
  /** A wallet's token accounts have been listed. */
  readonly listed = new Signal<TradingWallet>();
  private readonly byWallet = new Map<string, WalletBalances>();

  constructor(
    private readonly wallets: Wallets,
    private readonly chain: ChainAccess,
  ) {}

  start(): Cancel {
    const follow = (wallet: TradingWallet): unknown => isPaper(wallet) || this.of(wallet);
    this.wallets.all().forEach(follow);
    const stopListening = together(
      this.wallets.added.listen(follow),
      this.wallets.removed.listen(({ id }) => {
        this.byWallet.get(id)?.stop();
        this.byWallet.delete(id);
      }),
    );
    return () => {
      stopListening();
      for (const balances of this.byWallet.values()) balances.stop();
    };
  }

  of(wallet: TradingWallet): WalletBalances {
    let balances = this.byWallet.get(wallet.id);
    if (!balances) {
      requireReal(wallet);
      balances = new WalletBalances(wallet.address, this.chain, {
        sol: () => this.solChanged.emit(wallet),
        holding: (mint) => this.holdingChanged.emit({ wallet, mint }),
        listed: () => this.listed.emit(wallet),
      });
      // Work that began before a wallet was deleted may still ask for it, and must not leave subscriptions running.
      if (this.wallets.get(wallet.id)) this.byWallet.set(wallet.id, balances);
      else balances.stop();
    }
    return balances;
  }
}
