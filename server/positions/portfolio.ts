import type { Cancel } from "../../protocol/base/clock";
import { Signal } from "../../protocol/base/signal";
import type { Address } from "../../protocol/solana/address";
import { sum } from "../../protocol/solana/money";
import type { Position } from "../../protocol/trading/position";
import type { WalletFunds } from "../../protocol/wallets/wallet";
import { attempt } from "../base/log";
import type { SolPrice } from "../chain/sol-price";
import type { CoinStore } from "../market/coins/coin-store";
import { creatorHasSold } from "../market/coins/coin-state";
import type { Namesakes } from "../market/links/namesakes";
import type { Market } from "../market/market";
import type { Pool } from "../venues/venue";
import { type Balances, type BalanceView, poolFor } from "../wallets/balances";
import type { TradingWallet } from "../wallets/wallets";
import type { Book } from "./ledger";
import { toPosition, type ValuedCoin } from "./position-view";
import { type ReceivedParts, ReceivedTokens } from "./received-tokens";

interface Parts extends ReceivedParts {
  balances: Pick<Balances, "solChanged"> & { of(wallet: TradingWallet): BalanceView };
  market: Market;
  coins: CoinStore;
  namesakes: Namesakes;
  solPrice: SolPrice;
  unreadCoins: ReadonlyMap<Address, ValuedCoin>;
}

/** Keeps open positions priced: every bought one, and received tokens while the user is looking at them. */
export class Portfolio {
  /** Carries the id of a user whose positions or funds may have changed. */
  readonly changed = new Signal<string>();
  /** A position or its pool has changed. */
  readonly priced = new Signal<{ wallet: TradingWallet; pool: Pool }>();
  /** For each held mint, the wallets that hold it. */
  private readonly held = new Map<Address, { walletIds: Set<string>; release: Cancel; searched?: boolean }>();
  /** Releases the token account of each of those holdings, by wallet and mint. */
  private readonly accounts = new Map<string, Cancel>();
  private readonly received: ReceivedTokens;

  constructor(private readonly parts: Parts) {
    this.received = new ReceivedTokens(parts);
  }

  start(): Cancel {
    const { positionStore, wallets, balances, prices } = this.parts;
    for (const wallet of wallets.all()) for (const book of positionStore.openIn(wallet.id)) this.follow(book);
    const stops = [
      positionStore.changed.listen((book) => this.follow(book)),
      this.received.changed.listen((book) => this.follow(book)),
      this.received.start(),
      prices.changed.listen((mint) => this.holdersOf(mint).forEach((walletId) => this.refresh(walletId, mint))),
      wallets.removed.listen(({ id }) =>
        positionStore.openIn(id).forEach((book) => this.follow({ ...book, position: null })),
      ),
      balances.solChanged.listen(({ userId }) => this.changed.emit(userId)),
    ];
    return () => stops.forEach((stop) => stop());
  }

  /** The ids of the wallets with a priced position in the mint. */
  holdersOf(mint: Address): ReadonlySet<string> {
    return this.held.get(mint)?.walletIds ?? new Set();
  }

  /** Waits for coins that have not been read yet, as after a restart, but only once for each. */
  async loadedPositionsOf(userId: string): Promise<Position[]> {
    const { prices } = this.parts;
    this.received.noteLook(userId);
    const unread = this.openBooksOf(userId).filter(
      ({ mint }) => this.held.has(mint) && !prices.peek(mint)?.pool && !this.held.get(mint)?.searched,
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

  /** Also the received tokens that are folded away, with their balances and no price. */
  async allPositionsOf(userId: string): Promise<Position[]> {
    const isFolded = (book: Book): boolean => this.isFolded(userId, book);
    for (const wallet of this.parts.wallets.of(userId)) this.parts.balances.of(wallet).renewLists();
    await this.loadedPositionsOf(userId);
    const mints = await this.received.describe(
      this.openBooksOf(userId).flatMap((book) => (isFolded(book) ? book.mint : [])),
    );
    const shown = this.positionsOf(userId);
    const folded = this.openBooksOf(userId).flatMap((book) => {
      const mint = mints.get(book.mint);
      if (!mint || !book.position || !isFolded(book)) return [];
      const coin = { mint, launchpad: null, pool: null, status: "unavailable", pricedAt: null } as const;
      return { ...toPosition(book, book.position, { coin, image: null, solUsd: null, paper: false }), folded: true };
    });
    return [...shown, ...folded];
  }

  /** Makes no request. A position whose coin the node has not told of yet is listed as unread. */
  positionsOf(userId: string): Position[] {
    const { wallets, balances, prices, coins, namesakes, solPrice, unreadCoins } = this.parts;
    this.received.noteLook(userId);
    return this.openBooksOf(userId).flatMap((book) => {
      const coin = this.isFolded(userId, book) ? undefined : (prices.peek(book.mint) ?? unreadCoins.get(book.mint));
      if (!coin || !book.position) return [];
      const listed = coins.get(book.mint);
      const pool = coin.pool && poolFor(balances.of(wallets.require(userId, book.walletId)), book.mint, coin.pool);
      return toPosition(book, book.position, {
        coin: pool === coin.pool ? coin : { ...coin, pool },
        image: listed?.image ?? null,
        solUsd: solPrice.usd,
        paper: wallets.isPaper(book.walletId),
        namesake: namesakes.labelOf(book.mint),
        developerSold: listed && creatorHasSold(listed),
      });
    });
  }

  fundsOf(userId: string): WalletFunds[] {
    const { wallets, balances, positionStore } = this.parts;
    return wallets.of(userId).map((wallet) => ({
      walletId: wallet.id,
      balanceLamports: balances.of(wallet).lamports?.toString() ?? null,
      realisedLamports: sum(positionStore.of(wallet.id).map(({ realised }) => realised)).toString(),
      foldedTokens: positionStore.openIn(wallet.id).filter((book) => this.isFolded(userId, book)).length,
    }));
  }

  /** A received token is hidden until arming or previewing prices it. During a panic, it also needs a pool. */
  private isFolded(userId: string, book: Book): boolean {
    const { prices, halts } = this.parts;
    if (this.holdersOf(book.mint).has(book.walletId)) return false;
    const coin = prices.peek(book.mint);
    return !coin || (!coin.pool && halts.of(userId) !== null);
  }

  private openBooksOf(userId: string): Book[] {
    const { wallets, positionStore } = this.parts;
    return wallets.of(userId).flatMap(({ id }) => positionStore.openIn(id));
  }

  private follow(book: Book): void {
    const { walletId, mint } = book;
    const position = book.position?.bought || this.received.isWanted(book) ? book.position : null;
    this.followAccount(walletId, mint, position !== null);
    const { wallets, balances, prices, market, log } = this.parts;
    const wallet = wallets.get(walletId);
    const onChain = wallet !== undefined && balances.of(wallet).onChain;
    prices.noteHolding?.(walletId, wallet?.address, mint, position?.bought ?? 0n, onChain);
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

  private followAccount(walletId: string, mint: Address, wanted: boolean): void {
    const key = `${walletId} ${mint}`;
    const release = this.accounts.get(key);
    const wallet = this.parts.wallets.get(walletId);
    if (wanted && wallet) return void this.accounts.set(key, release ?? this.parts.balances.of(wallet).follow(mint));
    release?.();
    this.accounts.delete(key);
  }

  private refresh(walletId: string, mint: Address): void {
    const { wallets, prices } = this.parts;
    const wallet = wallets.get(walletId);
    if (!wallet) return;
    const pool = this.holdersOf(mint).has(walletId) ? prices.peek(mint)?.pool : null;
    if (pool) this.priced.emit({ wallet, pool });
    this.changed.emit(wallet.userId);
  }
}
