import pLimit from "p-limit";
import { type Cancel, type Clock, repeat, sleep, together } from "../../protocol/base/clock";
import { Signal } from "../../protocol/base/signal";
import type { Address } from "../../protocol/solana/address";
import type { Halts } from "../accounts/halts";
import { backOffMs } from "../../protocol/base/back-off";
import { attempt, type Log } from "../base/log";
import { inChunks } from "../base/queues";
import type { Rpc } from "../chain/rpc";
import { loadMints, type Mint, MINTS_PER_CALL } from "../chain/tokens";
import type { Prices } from "../market/prices/prices";
import { meansNoVenue } from "../venues/find-accounts";
import { launchedOnCurves } from "../venues/launched-on-curves";
import type { Wallets } from "../wallets/wallets";
import type { Book } from "./ledger";
import type { PositionStore } from "./position-store";

export interface ReceivedParts {
  positionStore: PositionStore;
  wallets: Wallets;
  halts: Halts;
  prices: Prices;
  rpc: Rpc;
  clock: Clock;
  log: Log;
}

/** Up to this many are priced while their owner is looking. With more, all are hidden behind a count. */
const MOST_PRICED = 5;
const WANTED_FOR_MS = 60_000;
/** Arrivals are counted only after this pause, so that a large airdrop is counted whole. */
const SETTLE_MS = 200;
/** These keep the reads well under a free plan's ten calls a second, so that an exit's calls are never refused. */
const PAUSE_MS = { afterBatch: 150, afterSearch: 1_000, afterFailure: 1_000, most: 30_000 };
const TRIES_PER_BATCH = 3;

/** Tokens that were never bought here. Most are junk, so none costs a call until someone asks for it. */
export class ReceivedTokens {
  /** Carries a book whose coin should now be priced, or no longer. */
  readonly changed = new Signal<Book>();
  /** For each user, the coins to keep priced. */
  private readonly wanted = new Map<string, { mints: Set<Address>; askedAt: number }>();
  private readonly mints = new Map<Address, Mint>();
  private readonly arrivals = new Map<string, Cancel>();
  private readonly reading = pLimit(1);
  private running = false;

  constructor(private readonly parts: ReceivedParts) {}

  start(): Cancel {
    const { positionStore, wallets, halts, clock, log } = this.parts;
    this.running = true;
    const onHalt = (userId: string): void => void attempt(log, "price received tokens", this.priceForPanic(userId));
    new Set(wallets.all().map(({ userId }) => userId)).forEach(onHalt);
    return together(
      halts.changed.listen(onHalt),
      positionStore.changed.listen(({ walletId, position }) => {
        const userId = wallets.get(walletId)?.userId;
        if (!userId || position?.bought !== 0n) return;
        this.arrivals.get(userId)?.();
        this.arrivals.set(
          userId,
          clock.after(SETTLE_MS, () => this.noteLook(userId)),
        );
      }),
      repeat(clock, WANTED_FOR_MS / 6, () => {
        for (const [userId, { askedAt }] of this.wanted)
          if (clock.monotonic() - askedAt > WANTED_FOR_MS && halts.of(userId) === null) this.want(userId, []);
      }),
      () => {
        this.running = false;
        for (const cancel of this.arrivals.values()) cancel();
      },
    );
  }

  isWanted({ walletId, mint }: Book): boolean {
    return this.wanted.get(this.parts.wallets.get(walletId)?.userId ?? "")?.mints.has(mint) ?? false;
  }

  /** The user is looking at their positions. */
  noteLook(userId: string): void {
    const mints = this.mintsOf(userId);
    if (mints.length <= MOST_PRICED) this.want(userId, mints);
    else if (this.parts.halts.of(userId) === null) this.want(userId, []);
  }

  /** Each token's decimals and name, which are read once and cost no search. */
  async describe(addresses: Address[]): Promise<ReadonlyMap<Address, Mint>> {
    const { rpc, clock } = this.parts;
    const unread = (): Address[] => [...new Set(addresses)].filter((address) => !this.mints.has(address));
    if (unread().length === 0) return this.mints;
    await this.reading(async () => {
      let turn: Promise<void> | undefined;
      for (const batch of inChunks(unread(), MINTS_PER_CALL)) {
        await turn;
        // The pause runs while the node answers, so a slow node does not add to it.
        turn = sleep(clock, PAUSE_MS.afterBatch);
        for (const mint of await this.retrying(() => loadMints(rpc, batch))) this.mints.set(mint.address, mint);
      }
    });
    return this.mints;
  }

  private async retrying<Result>(read: () => Promise<Result>): Promise<Result> {
    for (let tries = 1; tries < TRIES_PER_BATCH; tries++) {
      try {
        return await read();
      } catch {
        await sleep(this.parts.clock, PAUSE_MS.afterFailure);
      }
    }
    return read();
  }

  private booksOf(userId: string): Book[] {
    const { wallets, positionStore } = this.parts;
    return wallets
      .of(userId)
      .flatMap(({ id }) => positionStore.openIn(id).filter(({ position }) => position?.bought === 0n));
  }

  private mintsOf(userId: string): Address[] {
    return [...new Set(this.booksOf(userId).map(({ mint }) => mint))];
  }

  private want(userId: string, wanted: Address[]): void {
    const { wallets, positionStore, clock } = this.parts;
    const before = this.wanted.get(userId)?.mints ?? new Set<Address>();
    const mints = new Set(wanted);
    if (mints.size === 0) this.wanted.delete(userId);
    else this.wanted.set(userId, { mints, askedAt: clock.monotonic() });
    for (const mint of new Set([...before, ...mints])) {
      if (before.has(mint) !== mints.has(mint))
        for (const { id } of wallets.of(userId)) this.changed.emit(positionStore.get(id, mint));
    }
  }

  /** Panic sells a received token once it has a price. They are looked at slowly, and those of a launchpad first. */
  private async priceForPanic(userId: string): Promise<void> {
    const { halts, prices, rpc, clock } = this.parts;
    const haltedAt = halts.of(userId);
    if (haltedAt === null) return;
    this.noteLook(userId);
    const unsorted = this.mintsOf(userId);
    if (unsorted.length <= MOST_PRICED) return;
    const likely: Address[] = [];
    const others: Address[] = [];

    const sortBatch = async (): Promise<number> => {
      const batch = unsorted.slice(0, MINTS_PER_CALL);
      const launched = await launchedOnCurves(rpc, batch);
      for (const mint of unsorted.splice(0, batch.length)) (launched.has(mint) ? likely : others).push(mint);
      return PAUSE_MS.afterBatch;
    };
    const search = async (mint: Address): Promise<number> => {
      await prices.current(mint).catch((error: unknown) => {
        if (meansNoVenue(error)) return;
        others.push(mint);
        throw error;
      });
      const coin = prices.peek(mint);
      if (coin?.pool || coin?.status === "migrating")
        this.want(userId, [...(this.wanted.get(userId)?.mints ?? []), mint]);
      return PAUSE_MS.afterSearch;
    };

    // The first pause lets the sales of bought positions leave.
    let pauseMs = PAUSE_MS.afterSearch;
    while (unsorted.length + likely.length + others.length > 0) {
      await sleep(clock, pauseMs);
      if (!this.running || halts.of(userId) !== haltedAt) return;
      const mint = likely.shift() ?? (unsorted.length > 0 ? undefined : others.shift());
      const longer = Math.max(PAUSE_MS.afterFailure, backOffMs({ first: pauseMs, most: PAUSE_MS.most }, 1));
      pauseMs = await (mint ? search(mint) : sortBatch()).catch(() => longer);
    }
  }
}
