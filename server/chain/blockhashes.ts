import bs58 from "bs58";
import { type Cancel, type Clock, repeat } from "../../protocol/clock";
import { attempt, type Log } from "../log";
import type { Rpc } from "./rpc";

export interface Blockhash {
  bytes: Uint8Array;
  lastValidHeight: number;
  fetchedAt: number;
}

const REFRESH_MS = 2_000;
const USABLE_MS = 15_000;
const LIFE_BLOCKS = 150;

/** Keeps a recent blockhash at hand, so that an order need not wait for one. */
export class Blockhashes {
  private latest: Blockhash | undefined;

  constructor(
    private readonly rpc: Rpc,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {}

  /** The chain's height when it was last asked, or null if that was too long ago to go by. */
  get height(): number | null {
    const latest = this.usable();
    return latest ? latest.lastValidHeight - LIFE_BLOCKS : null;
  }

  start(): Cancel {
    const refresh = (): Promise<void> => attempt(this.log, "fetch a blockhash", this.fetch());
    void refresh();
    return repeat(this.clock, REFRESH_MS, refresh);
  }

  async fresh(): Promise<Blockhash> {
    return this.usable() ?? this.fetch();
  }

  private usable(): Blockhash | undefined {
    return this.latest && this.clock.now() - this.latest.fetchedAt < USABLE_MS ? this.latest : undefined;
  }

  private async fetch(): Promise<Blockhash> {
    const fetchedAt = this.clock.now();
    const { blockhash, lastValidBlockHeight: lastValidHeight } = await this.rpc.latestBlockhash();
    const usable = this.usable();
    // A lagging node's older blockhash is no reason to give up a newer one.
    if (usable && usable.lastValidHeight > lastValidHeight) return usable;
    return (this.latest = { bytes: bs58.decode(blockhash), lastValidHeight, fetchedAt });
  }
}
