import { toBase58 } from "@exodus/bytes/base58.js";
import type { Address } from "../protocol/solana/address";

/** A seeded generator, so that one seed always tells the same story. */
export class Random {
  private state: number;

  constructor(seed: number) {
    this.state = seed >>> 0;
  }

  /** From 0 up to, but not including, 1. A Weyl sequence through an integer hash. */
  fraction(): number {
    this.state = (this.state + 0x9e3779b9) >>> 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32;
  }

  between(least: number, most: number): number {
    return least + this.fraction() * (most - least);
  }

  /** Both ends included. */
  whole(least: number, most: number): number {
    return Math.floor(this.between(least, most + 1));
  }

  /** Many small values and a few large ones, as trade sizes and follower counts are. */
  skewed(least: number, most: number): number {
    return Math.exp(this.between(Math.log(least), Math.log(most)));
  }

  chance(probability: number): boolean {
    return this.fraction() < probability;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.whole(0, items.length - 1)] as Item;
  }

  base58(byteCount: number): string {
    return toBase58(new Uint8Array(byteCount).map(() => this.whole(0, 255)));
  }

  address(): Address {
    return this.base58(32);
  }
}
