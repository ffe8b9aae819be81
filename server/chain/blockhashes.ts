import bs58 from "bs58";
import { type Cancel, type Clock, repeat } from "../../protocol/base/clock";
import { attempt, type Log } from "../base/log";
import type { Rpc } from "./rpc";

export interface Blockhash {
  bytes: Uint8Array;
  lastValidHeight: number;
}

/**
 * After an order, while one is only armed, and otherwise. Each read costs a credit, but a lost exit may take up to one
 * pause longer to expire.
 */
const REFRESH_MS = { busy: 2_000, armed: 6_000, idle: 12_000 };
const BUSY_FOR_MS = 120_000;
const LIFE_BLOCKS = 150;
const BLOCKS_LEFT = {
  /** With fewer blocks left than this, a new blockhash is read, however fast slots are passing. */
  refresh: 80,
  /** With this many blocks left, an order uses the blockhash without waiting for a new one. */
  enough: 35,
  /** With this many left, the blockhash is still used if the node will not give a new one. */
  lastResort: 5,
};
/** An expired transaction means congestion or a lagging node, so for a while exits get longer-lived blockhashes. */
const AFTER_EXPIRY = { lifeBlocks: 100, forMs: 120_000 };
/** How many slots back to look at start-up, so that an exit need not wait for blockhashes to age. */
const SEED_AGES = [105, 85, 65, 45, 25];

/** Keeps blockhashes at hand, so that an order need not wait for one. Their lives are counted in slots. */
export class Blockhashes {
  private latest: (Blockhash & { slot: number }) | undefined;
  /** Oldest first. */
  private aging: Blockhash[] = [];
  private fetching: Promise<Blockhash & { slot: number }> | undefined;
  private fetchedAt = -Infinity;
  private usedAt = -Infinity;
  private armedAt = -Infinity;
  private expiryAt = -Infinity;

  constructor(
    private readonly rpc: Rpc,
    private readonly clock: Clock,
    private readonly log: Log,
    /** The slot that the chain has reached, by the socket or by the pace of slots. */
    private readonly presentSlot: () => number,
  ) {}

  /**
   * The block height, estimated from the slots since the last read (a little high if some were skipped). Null if that
   * read is too old.
   */
  get height(): number | null {
    return this.latest && this.blocksLeft > 0 ? this.latest.lastValidHeight - this.blocksLeft : null;
  }

  start(): Cancel {
    void attempt(this.log, "fetch recent blockhashes", this.seed());
    return repeat(this.clock, REFRESH_MS.busy, () => {
      const now = this.clock.monotonic();
      const pauseMs = now - this.armedAt > BUSY_FOR_MS ? REFRESH_MS.idle : REFRESH_MS.armed;
      const mayWait = now - this.usedAt > BUSY_FOR_MS && now - this.fetchedAt < pauseMs;
      if (mayWait && this.blocksLeft > BLOCKS_LEFT.refresh) return;
      return attempt(this.log, "fetch a blockhash", this.fetch());
    });
  }

  /** Refreshes the blockhash more often for a while, so that an order has most of its life in which to land. */
  expectOrders(): void {
    this.armedAt = this.clock.monotonic();
  }

  async fresh(): Promise<Blockhash> {
    this.usedAt = this.clock.monotonic();
    return (
      this.lasting(BLOCKS_LEFT.enough) ??
      this.fetch().catch((error: unknown) => this.lasting(BLOCKS_LEFT.lastResort) ?? Promise.reject(error as Error))
    );
  }

  noteExpiry(): void {
    this.expiryAt = this.clock.monotonic();
  }

  /**
   * The oldest blockhash with enough blocks left, so that a lost transaction can be proven expired as soon as possible.
   */
  async shortLived(): Promise<Blockhash> {
    const latest = await this.fresh();
    const afterExpiry = this.clock.monotonic() - this.expiryAt < AFTER_EXPIRY.forMs;
    const least = (this.height ?? Infinity) + (afterExpiry ? AFTER_EXPIRY.lifeBlocks : BLOCKS_LEFT.enough);
    return this.aging.find(({ lastValidHeight }) => lastValidHeight >= least) ?? latest;
  }

  private get blocksLeft(): number {
    return this.latest ? LIFE_BLOCKS - Math.max(0, this.presentSlot() - this.latest.slot) : 0;
  }

  private lasting(blocks: number): Blockhash | undefined {
    return this.blocksLeft >= blocks ? this.latest : undefined;
  }

  private keep(blockhash: string, lastValidHeight: number): Blockhash {
    const kept = { bytes: bs58.decode(blockhash), lastValidHeight };
    const newest = Math.max(lastValidHeight, this.latest?.lastValidHeight ?? 0);
    const others = this.aging.filter(
      (other) => other.lastValidHeight !== lastValidHeight && other.lastValidHeight > newest - LIFE_BLOCKS,
    );
    this.aging = [...others, kept].sort((a, b) => a.lastValidHeight - b.lastValidHeight);
    return kept;
  }

  /** Many stops may fire at once, and share one read. */
  private fetch(): Promise<Blockhash & { slot: number }> {
    return (this.fetching ??= this.read().finally(() => (this.fetching = undefined)));
  }

  private async read(): Promise<Blockhash & { slot: number }> {
    const askedAt = this.clock.monotonic();
    const { slot, value } = await this.rpc.latestBlockhash();
    // Ignore an older blockhash from a lagging node, unless the one we hold claims a slot that the chain has not
    // reached.
    const held = this.blocksLeft > 0 ? this.latest : undefined;
    if (held && held.slot <= this.presentSlot() && held.lastValidHeight > value.lastValidBlockHeight) return held;
    this.fetchedAt = askedAt;
    return (this.latest = { ...this.keep(value.blockhash, value.lastValidBlockHeight), slot });
  }

  private async seed(): Promise<void> {
    const { slot } = await this.fetch();
    // A slot may have been skipped, and then has no block.
    const blocks = await Promise.all(SEED_AGES.map((age) => this.rpc.blockHeader(slot - age).catch(() => null)));
    for (const block of blocks) if (block) this.keep(block.blockhash, block.blockHeight + LIFE_BLOCKS);
  }
}
