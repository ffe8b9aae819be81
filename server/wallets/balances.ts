import { type Cancel, together } from "../../protocol/base/clock";
import { Signal } from "../../protocol/base/signal";
import type { Address } from "../../protocol/solana/address";
import { type ChainAccess, WalletBalances } from "./wallet-balances";
import type { TradingWallet, Wallets } from "./wallets";

/** Follows every wallet's balances on the chain. */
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
    for (const wallet of this.wallets.all()) this.of(wallet);
    const stopListening = together(
      this.wallets.added.listen((wallet) => this.of(wallet)),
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
