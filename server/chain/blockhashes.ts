import bs58 from "bs58";
import { type Cancel, type Clock, repeat } from "../../protocol/clock";
import { attempt, type Log } from "../log";
import type { Rpc } from "./rpc";

export interface Blockhash {
  bytes: Uint8Array;
  lastValidHeight: number;
}

const REFRESH_MS = 2_000;
const USABLE_MS = 15_000;
/** Past this, the chain's height is too uncertain to pick a blockhash that is near its end. */
const HEIGHT_TRUSTED_MS = 5_000;
const LIFE_BLOCKS = 150;
const SHORT_LIFE_BLOCKS = 38;
/** How many slots back to look at start-up, so that an exit need not wait for blockhashes to age. */
const SEED_AGES = [105, 85, 65, 45, 25];

/** Keeps blockhashes at hand, so that an order need not wait for one. */
export class Blockhashes {
  private latest: (Blockhash & { fetchedAt: number }) | undefined;
  /** Oldest first. */
  private aging: Blockhash[] = [];

  constructor(
    private readonly rpc: Rpc,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {}

  /** The chain's height when it was last asked, or null if that was too long ago to go by. */
  get height(): number | null {
    const latest = this.youngerThan(USABLE_MS);
    return latest ? latest.lastValidHeight - LIFE_BLOCKS : null;
  }

  start(): Cancel {
    void attempt(this.log, "fetch recent blockhashes", this.seed());
    return repeat(this.clock, REFRESH_MS, () => attempt(this.log, "fetch a blockhash", this.fetch()));
  }

  async fresh(): Promise<Blockhash> {
    return this.youngerThan(USABLE_MS) ?? this.fetch();
  }

  /** One with about 40 blocks left. A transaction that is lost with it is proven dead within seconds. */
  async shortLived(): Promise<Blockhash> {
    const latest = await this.fresh();
    if (!this.youngerThan(HEIGHT_TRUSTED_MS)) return latest;
    const least = latest.lastValidHeight - LIFE_BLOCKS + SHORT_LIFE_BLOCKS;
    return this.aging.find(({ lastValidHeight }) => lastValidHeight >= least) ?? latest;
  }

  private youngerThan(ageMs: number): Blockhash | undefined {
    return this.latest && this.clock.now() - this.latest.fetchedAt < ageMs ? this.latest : undefined;
  }

  private keep(blockhash: string, lastValidHeight: number): Blockhash {
    const kept = { bytes: bs58.decode(blockhash), lastValidHeight };
    const others = this.aging.filter(
      (other) => other.lastValidHeight !== lastValidHeight && other.lastValidHeight > (this.height ?? 0),
    );
    this.aging = [...others, kept].sort((a, b) => a.lastValidHeight - b.lastValidHeight);
    return kept;
  }

  private async fetch(): Promise<Blockhash & { slot?: number }> {
    const fetchedAt = this.clock.now();
    const { slot, value } = await this.rpc.latestBlockhash();
    const usable = this.youngerThan(USABLE_MS);
    // A lagging node's older blockhash is no reason to give up a newer one.
    if (usable && usable.lastValidHeight > value.lastValidBlockHeight) return usable;
    this.latest = { ...this.keep(value.blockhash, value.lastValidBlockHeight), fetchedAt };
    return { ...this.latest, slot };
  }

  private async seed(): Promise<void> {
    const { slot = 0 } = await this.fetch();
    // A slot may have been skipped, and then has no block.
    const blocks = await Promise.all(SEED_AGES.map((age) => this.rpc.blockHeader(slot - age).catch(() => null)));
    for (const block of blocks) if (block) this.keep(block.blockhash, block.blockHeight + LIFE_BLOCKS);
  }
}
