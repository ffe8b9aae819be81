import type { Address } from "../../protocol/address";
import type { Cancel } from "../../protocol/clock";
import { sum } from "../../protocol/money";
import type { Position } from "../../protocol/position";
import { Signal } from "../../protocol/signal";
import type { WalletFunds } from "../../protocol/wallet";
import type { UserSettings } from "../accounts/user-settings";
import type { FeeMarket } from "../chain/fee-market";
import type { SolPrice } from "../chain/sol-price";
import { attempt, type Log } from "../log";
import type { CoinBook } from "../market/coin-book";
import type { Market } from "../market/market";
import type { Prices } from "../market/prices";
import type { Polls } from "../venues/jupiter/polls";
import type { Pool } from "../venues/venue";
import type { Balances } from "../wallets/balances";
import type { TradingWallet, Wallets } from "../wallets/wallets";
import type { Armory } from "./armory";
import type { Books } from "./books";
import { exitLanding, manualLanding, priceLanding } from "./landing";
import type { Book } from "./ledger";
import { toPosition } from "./position-view";

interface Parts {
  books: Books;
  wallets: Wallets;
  balances: Balances;
  prices: Prices;
  polls?: Polls;
  armory: Armory;
  settings: UserSettings;
  feeMarket: FeeMarket;
  market: Market;
  coins: CoinBook;
  solPrice: SolPrice;
  log: Log;
}

/** Keeps every open position priced and its sale armed. */
export class Portfolio {
  /** Carries the id of a user whose positions or funds may have changed. */
  readonly changed = new Signal<string>();
  /** For each held mint, the wallets that hold it. */
  private readonly held = new Map<Address, { walletIds: Set<string>; release: Cancel; searched?: boolean }>();

  constructor(private readonly parts: Parts) {}

  start(): Cancel {
    const { books, wallets, balances, prices } = this.parts;
    for (const wallet of wallets.all()) for (const book of books.openIn(wallet.id)) this.follow(book);
    const stops = [
      books.changed.listen((book) => this.follow(book)),
      prices.changed.listen((mint) => this.holdersOf(mint).forEach((walletId) => this.refresh(walletId, mint))),
      wallets.removed.listen(({ id }) => books.openIn(id).forEach((book) => this.follow({ ...book, position: null }))),
      balances.solChanged.listen(({ userId }) => this.changed.emit(userId)),
    ];
    return () => stops.forEach((stop) => stop());
  }

  /** The ids of the wallets with a position in the mint. */
  holdersOf(mint: Address): ReadonlySet<string> {
    return this.held.get(mint)?.walletIds ?? new Set();
  }

  /** Waits for coins that have not been read yet, as after a restart, but only once for each. */
  async loadedPositionsOf(userId: string): Promise<Position[]> {
    const { prices } = this.parts;
    const unread = this.openBooksOf(userId).filter(
      ({ mint }) => !prices.peek(mint)?.pool && !this.held.get(mint)?.searched,
    );
    await Promise.all(
      unread.map(async ({ mint }) => {
        await prices.current(mint).catch((error: unknown) => {
          if (!prices.peek(mint)) throw error;
        });
        const holding = this.held.get(mint);
        if (holding) holding.searched = true;
      }),
    );
    return this.positionsOf(userId);
  }

  /** A position is left out until its mint has been read, since its balance means nothing without the decimals. */
  positionsOf(userId: string): Position[] {
    const { prices, coins, solPrice } = this.parts;
    return this.openBooksOf(userId).flatMap((book) => {
      const coin = prices.peek(book.mint);
      const image = coins.get(book.mint)?.image ?? null;
      return coin && book.position ? toPosition(book, book.position, { coin, image, solUsd: solPrice.usd }) : [];
    });
  }

  fundsOf(userId: string): WalletFunds[] {
    const { wallets, balances, books } = this.parts;
    return wallets.of(userId).map((wallet) => ({
      walletId: wallet.id,
      balanceLamports: balances.of(wallet).lamports?.toString() ?? null,
      realisedLamports: sum(books.of(wallet.id).map(({ realised }) => realised)).toString(),
    }));
  }

  private openBooksOf(userId: string): Book[] {
    const { wallets, books } = this.parts;
    return wallets.of(userId).flatMap(({ id }) => books.openIn(id));
  }

  private follow({ walletId, mint, position }: Book): void {
    const { prices, polls, market, log } = this.parts;
    polls?.noteHolding(walletId, this.parts.wallets.get(walletId)?.address, mint, position?.bought ?? 0n);
    let holding = this.held.get(mint);
    if (position && !holding) {
      this.held.set(mint, (holding = { walletIds: new Set(), release: prices.hold(mint) }));
      void attempt(log, "look up a held coin", market.find(mint));
    }
    if (position) holding?.walletIds.add(walletId);
    else if (holding?.walletIds.delete(walletId) && holding.walletIds.size === 0) {
      holding.release();
      this.held.delete(mint);
    }
    this.refresh(walletId, mint);
  }

  private async armSales(wallet: TradingWallet, pool: Pool): Promise<void> {
    const { settings, armory, feeMarket } = this.parts;
    const saved = await settings.of(wallet.userId);
    for (const landing of [exitLanding(saved), manualLanding(saved.tradingPreferences, saved)]) {
      const { computeUnits } = await armory.arm({ wallet, pool, side: "sell", tipped: landing.tip !== undefined });
      priceLanding(landing, feeMarket, pool, computeUnits);
    }
  }

  private refresh(walletId: string, mint: Address): void {
    const { wallets, prices, log } = this.parts;
    const wallet = wallets.get(walletId);
    if (!wallet) return;
    const pool = this.holdersOf(mint).has(walletId) ? prices.peek(mint)?.pool : null;
    if (pool && pool.venue !== "jupiter") void attempt(log, "arm a sale", this.armSales(wallet, pool));
    this.changed.emit(wallet.userId);
  }
}
