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
const SHORT_LIFE_BLOCKS = 35;
/** An expiry means congestion, or a node that lags unseen. Either way the next tries need longer. */
const AFTER_EXPIRY = { lifeBlocks: 100, forMs: 120_000 };
/** While the node will give no other, a blockhash this old is still worth a try. */
const LAST_RESORT_MS = 30_000;
/** How many slots back to look at start-up, so that an exit need not wait for blockhashes to age. */
const SEED_AGES = [105, 85, 65, 45, 25];

/** Keeps blockhashes at hand, so that an order need not wait for one. */
export class Blockhashes {
  private latest: (Blockhash & { fetchedAt: number; slot: number }) | undefined;
  /** Oldest first. */
  private aging: Blockhash[] = [];
  private expiryAt = -Infinity;

  constructor(
    private readonly rpc: Rpc,
    private readonly clock: Clock,
    private readonly log: Log,
    /** The newest slot that the subscriptions have reported. */
    private readonly knownSlot: () => number | null,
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
    return (
      this.youngerThan(USABLE_MS) ??
      this.fetch().catch((error: unknown) => this.youngerThan(LAST_RESORT_MS) ?? Promise.reject(error as Error))
    );
  }

  noteExpiry(): void {
    this.expiryAt = this.clock.now();
  }

  /** One with about 40 blocks left. A transaction that is lost with it is proven dead within seconds. */
  async shortLived(): Promise<Blockhash> {
    const latest = await this.fresh();
    if (!this.youngerThan(HEIGHT_TRUSTED_MS)) return latest;
    const behind = Math.max(0, (this.knownSlot() ?? 0) - (this.latest?.slot ?? Infinity));
    const life = this.clock.now() - this.expiryAt < AFTER_EXPIRY.forMs ? AFTER_EXPIRY.lifeBlocks : SHORT_LIFE_BLOCKS;
    const least = latest.lastValidHeight - LIFE_BLOCKS + behind + life;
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
    this.latest = { ...this.keep(value.blockhash, value.lastValidBlockHeight), fetchedAt, slot };
    return this.latest;
  }

  private async seed(): Promise<void> {
    const { slot = 0 } = await this.fetch();
    // A slot may have been skipped, and then has no block.
    const blocks = await Promise.all(SEED_AGES.map((age) => this.rpc.blockHeader(slot - age).catch(() => null)));
    for (const block of blocks) if (block) this.keep(block.blockhash, block.blockHeight + LIFE_BLOCKS);
  }
}
