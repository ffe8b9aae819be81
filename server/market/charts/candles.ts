import type { Candle } from "../../../protocol/market/chart";

const TIME = 0;
const OPEN = 1;
const HIGH = 2;
const LOW = 3;
const CLOSE = 4;
const VOLUME = 5;
const FIRST_SLOT = 6;
const LAST_SLOT = 7;
const FIELDS = 8;

export interface PriceMove {
  /** Unix seconds. */
  time: number;
  slot: number;
  /** Where the chart opens, if this is its first move. */
  before: number;
  price: number;
  volume: number;
}

/** Candles of one length, for the periods that had a trade. They are stored in one flat array to save memory. */
export class Candles {
  private readonly cells: number[] = [];

  constructor(
    private readonly seconds: number,
    private readonly most: number,
  ) {}

  get size(): number {
    return this.cells.length / FIELDS;
  }

  /** Trades may come in any order: their slots decide which opens a candle and which closes it. */
  add({ time, slot, before, price, volume }: PriceMove): void {
    const { cells } = this;
    const start = time - (time % this.seconds);
    let at = cells.length - FIELDS;
    while (at >= 0 && this.cell(at + TIME) > start) at -= FIELDS;
    if (at < 0 || cells[at + TIME] !== start) {
      const candle = [start, before, price, price, price, volume, slot, slot];
      if (at + FIELDS === cells.length) cells.push(...candle);
      else cells.splice(at + FIELDS, 0, ...candle);
      if (this.size > this.most * 1.1) cells.splice(0, cells.length - this.most * FIELDS);
      return;
    }
    cells[at + HIGH] = Math.max(this.cell(at + HIGH), price);
    cells[at + LOW] = Math.min(this.cell(at + LOW), price);
    cells[at + VOLUME] = this.cell(at + VOLUME) + volume;
    if (slot < this.cell(at + FIRST_SLOT)) [cells[at + OPEN], cells[at + FIRST_SLOT]] = [price, slot];
    if (slot < this.cell(at + LAST_SLOT)) return;
    cells[at + CLOSE] = price;
    cells[at + LAST_SLOT] = slot;
  }

  /** Removes the candles that had no trade. */
  dropEmpty(): void {
    for (let at = this.cells.length - FIELDS; at >= 0; at -= FIELDS)
      if (this.cell(at + VOLUME) === 0) this.cells.splice(at, FIELDS);
  }

  /** Merged into candles of a length that is a multiple of this one, from a time onwards. Each opens at the last close. */
  merged(seconds: number, from: number): Candle[] {
    const candles: Candle[] = [];
    let at = this.cells.length;
    while (at > 0 && this.cell(at - FIELDS + TIME) >= from) at -= FIELDS;
    for (; at < this.cells.length; at += FIELDS) {
      const candle = this.cells.slice(at, at + FIRST_SLOT) as Candle;
      // Worked out here, since a trade that is heard late changes where the next candle opens.
      if (at > 0) candle[OPEN] = this.cell(at - FIELDS + CLOSE);
      candle[HIGH] = Math.max(candle[HIGH], candle[OPEN]);
      candle[LOW] = Math.min(candle[LOW], candle[OPEN]);
      const [time, , high, low, close, volume] = candle;
      candle[0] = time - (time % seconds);
      const last = candles.at(-1);
      if (last?.[0] !== candle[0]) candles.push(candle);
      else last.splice(HIGH, 4, Math.max(last[2], high), Math.min(last[3], low), close, last[5] + volume);
    }
    return candles;
  }

  private cell(index: number): number {
    return this.cells[index] ?? 0;
  }
}
