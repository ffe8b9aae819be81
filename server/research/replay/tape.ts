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

interface Market extends RecordedVenue {
  state: bigint[];
  seenAtMs: number;
  pool?: Pool;
}

const cannotBeSigned = (): Promise<never> => Promise.reject(new Error("A recorded pool takes no orders."));

function numberOf(entries: readonly Entry[], mint: Address): CoinNumber | undefined {
  for (const entry of entries) {
    const coins = entry[1] === "look" ? entry[2].coins : undefined;
    for (const [number, coin] of Object.entries(coins ?? {})) if (coin.mint === mint) return Number(number);
  }
  return undefined;
}

function nextState(before: readonly bigint[], [, , , length, ...differences]: Entry & { 1: "pool" }): bigint[] {
  const state = before.slice(0, length);
  while (state.length < length) state.push(0n);
  differences.forEach((difference: Difference, at) => {
    if (difference !== 0) state[at] = (state[at] ?? 0n) + BigInt(difference);
  });
  return state;
}

/** One recorded coin. It is played forwards only, and shows nothing from after its present moment. */
export class Tape {
  /** Since the post arrived. */
  nowMs = 0;
  /** When its recording ends. */
  readonly endMs: number;
  private readonly scenes: Scene[] = [];
  private place = 0;
  private last: Scene = { atMs: 0, status: "gap", market: null, solUsd: null, creatorSales: 0, isPostDeleted: false };

  constructor(
    entries: readonly Entry[],
    readonly mint: Address,
  ) {
    const number = numberOf(entries, mint);
    let venue: RecordedVenue | undefined;
    let state: bigint[] = [];
    this.endMs = entries.at(-1)?.[0] ?? 0;
    this.scenes.push(this.last);
    for (const entry of entries) {
      const [atMs] = entry;
      if (entry[1] === "sol") this.add(atMs, { solUsd: entry[2] });
      else if (entry[1] === "deleted") this.add(atMs, { isPostDeleted: true });
      else if (entry[2] !== number) continue;
      else if (entry[1] === "pool" && venue) {
        state = nextState(state, entry);
        this.add(atMs, { status: "live", market: { ...venue, state, seenAtMs: atMs } });
      } else if (entry[1] === "venue") {
        venue = entry[3];
        state = [];
      } else if (entry[1] === "creatorSold") this.add(atMs, { creatorSales: this.last.creatorSales + 1 });
      else if (entry[1] === "gap" || entry[1] === "migrating") this.add(atMs, { status: entry[1] });
      else if (entry[1] === "ended") {
        this.endMs = atMs;
        break;
      }
    }
  }

  get scene(): Scene {
    return this.scenes[this.place] ?? this.last;
  }

  /** When the next scene begins. */
  get nextMs(): number {
    return this.scenes[this.place + 1]?.atMs ?? Infinity;
  }

  get pool(): Pool | null {
    const { market } = this.scene;
    return market && (market.pool ??= this.restore(market));
  }

  get marketCapPerPrice(): number | null {
    const { market, solUsd } = this.scene;
    return market && solUsd ? toSol(BigInt(market.supply)) * solUsd : null;
  }

  get marketCapUsd(): number | null {
    const { pool, marketCapPerPrice } = this;
    return pool && marketCapPerPrice ? pool.price * marketCapPerPrice : null;
  }

  get rents(): Record<"accountRent" | "recordRent", Lamports> {
    const { accountRent = 0n, recordRent = 0n } = this.scene.market ?? {};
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

  private add(atMs: number, change: Partial<Scene>): void {
    this.last = { ...this.last, atMs, ...change };
    this.scenes.push(this.last);
  }

  private restore({ venue, state, seenAtMs }: Market): Pool {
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
