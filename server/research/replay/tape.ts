import type { Address } from "../../../protocol/solana/address";
import { type Lamports, lamports, toSol } from "../../../protocol/solana/money";
import { venueById } from "../../venues";
import type { Pool } from "../../venues/venue";
import type { CoinNumber, Difference, Entry, PoolBreak, RecordedVenue } from "../recordings/recording";

/** All that the server knew of one coin, from one moment until the next scene. */
export interface Scene {
  /** Since the post arrived. */
  atMs: number;
  status: "live" | Exclude<PoolBreak, "ended">;
  /** The last state seen, if any has been. */
  market: Market | null;
  solUsd: number | null;
  creatorSales: number;
  isPostDeleted: boolean;
}

interface Market {
  venue: RecordedVenue;
  /** In billions of raw tokens, which turns a price in lamports into a market cap in SOL. */
  supply: number;
  state: bigint[];
  seenAtMs: number;
  pool?: Pool;
}

/** Its place in a pool's entry. */
const FIRST_DIFFERENCE = 4;

const cannotBeSigned = (): Promise<never> => Promise.reject(new Error("A recorded pool takes no orders."));

function numberOf(entries: readonly Entry[], mint: Address): CoinNumber | undefined {
  for (const entry of entries) {
    const coins = entry[1] === "look" ? entry[2].coins : undefined;
    for (const [number, coin] of Object.entries(coins ?? {})) if (coin.mint === mint) return Number(number);
  }
  return undefined;
}

function nextState(before: readonly bigint[], entry: Entry & { 1: "pool" }): bigint[] {
  const length = entry[3];
  const state = before.slice(0, length);
  while (state.length < length) state.push(0n);
  for (let at = 0; at < entry.length - FIRST_DIFFERENCE; at++) {
    const difference = entry[FIRST_DIFFERENCE + at] as Difference;
    if (difference !== 0) state[at] = (state[at] ?? 0n) + BigInt(difference);
  }
  return state;
}

/** One recorded coin. It is played forwards only, and shows nothing from after its present moment. */
export class Tape {
  /** Since the post arrived. */
  nowMs = 0;
  /** When its recording ends. */
  readonly endMs: number;
  /** They are made as the tape reaches them, since most trades end long before it does. */
  private readonly scenes: Scene[] = [];
  private place = 0;
  private last: Scene = { atMs: 0, status: "gap", market: null, solUsd: null, creatorSales: 0, isPostDeleted: false };
  private readonly number: CoinNumber | undefined;
  /** The entries that are not yet in any scene. */
  private readonly unread: Iterator<Entry, undefined>;
  private venue: RecordedVenue | undefined;

  constructor(
    entries: readonly Entry[],
    readonly mint: Address,
  ) {
    this.number = numberOf(entries, mint);
    const end = entries.findIndex((entry) => entry[1] === "ended" && entry[2] === this.number);
    this.endMs = entries.at(end)?.[0] ?? 0;
    this.unread = (end < 0 ? entries : entries.slice(0, end)).values();
    this.scenes.push(this.last);
  }

  get scene(): Scene {
    return this.scenes[this.place] ?? this.last;
  }

  /** When the next scene begins. */
  get nextMs(): number {
    while (this.scenes.length <= this.place + 1) {
      const entry = this.unread.next().value;
      if (!entry) break;
      this.read(entry);
    }
    return this.scenes[this.place + 1]?.atMs ?? Infinity;
  }

  get pool(): Pool | null {
    const { market } = this.scene;
    return market && (market.pool ??= this.restore(market));
  }

  get marketCapPerPrice(): number | null {
    const { market, solUsd } = this.scene;
    return market && solUsd ? market.supply * solUsd : null;
  }

  get marketCapUsd(): number | null {
    const { pool, marketCapPerPrice } = this;
    return pool && marketCapPerPrice ? pool.price * marketCapPerPrice : null;
  }

  get rents(): Record<"accountRent" | "recordRent", Lamports> {
    const { accountRent = 0n, recordRent = 0n } = this.scene.market?.venue ?? {};
    return { accountRent: lamports(accountRent), recordRent: lamports(recordRent) };
  }

  /** Starts again at this moment, for another trade. */
  cue(atMs: number): void {
    this.place = 0;
    this.playTo(atMs);
  }

  playTo(atMs: number): void {
    while (this.nextMs <= atMs) this.place++;
    this.nowMs = atMs;
  }

  /** Moves on by one scene, even if several share a moment: a stop sees each of them. */
  step(): void {
    this.nowMs = this.nextMs;
    this.place++;
  }

  private read(entry: Entry): void {
    const atMs = entry[0];
    if (entry[1] === "sol") this.add(atMs).solUsd = entry[2];
    else if (entry[1] === "deleted") this.add(atMs).isPostDeleted = true;
    else if (entry[2] !== this.number) return;
    else if (entry[1] === "venue") this.venue = entry[3];
    else if (entry[1] === "creatorSold") this.add(atMs).creatorSales++;
    else if (entry[1] === "gap" || entry[1] === "migrating" || entry[1] === "unsupported")
      this.add(atMs).status = entry[1];
    else if (entry[1] === "pool" && this.venue) {
      const { venue } = this;
      const scene = this.add(atMs);
      const before = scene.market?.venue === venue ? scene.market : undefined;
      const supply = before?.supply ?? toSol(BigInt(venue.supply));
      scene.status = "live";
      scene.market = { venue, supply, state: nextState(before?.state ?? [], entry), seenAtMs: atMs, pool: undefined };
    }
  }

  /** A copy of the last scene, for the caller to change. It is written out because a spread is several times slower. */
  private add(atMs: number): Scene {
    const { status, market, solUsd, creatorSales, isPostDeleted } = this.last;
    this.last = { atMs, status, market, solUsd, creatorSales, isPostDeleted };
    this.scenes.push(this.last);
    return this.last;
  }

  private restore({ venue: { venue }, state, seenAtMs }: Market): Pool {
    const quoter = venueById(venue)?.restore(state, () => this.nowMs - seenAtMs);
    if (!quoter) throw new Error(`The recording names an unknown venue.`);
    const { price, mostSold, feeBps, quote } = quoter;
    const { mint: address } = this;
    return {
      venue,
      address,
      creator: null,
      progress: null,
      price,
      mostSold,
      feeBps,
      quote,
      layout: String,
      plan: cannotBeSigned,
    };
  }
}
