import { randomBytes } from "node:crypto";
import bs58 from "bs58";
import { crowd } from "../practice/market/crowd";
import type { World } from "../practice/world";
import { eventsInLogs } from "../server/venues/raw-events";
import { EventDecoder } from "../server/venues/decoding";

const DATA_LINE = "Program data: ";
const SYLLABLES = "pe bo do ge mo on ca ti wi fu ra zu ki lo ma".split(" ");
const [MODEL_SYMBOL, MODEL_NAME] = ["TICKER", "Sample"];
const WALLETS = 50_000;
/** Where a trade event has these fields. */
const AT = { mint: 8, trader: 57, time: 89, virtualSol: 97 };

/** The logs of a pump launch, a buy and a sale. */
export interface ModelLogs {
  launch: string[];
  buy: string[];
  sale: string[];
}

export const anyOf = <Item>(items: readonly Item[]) => items[Math.floor(Math.random() * items.length)]!;

let unused = Buffer.alloc(0);
/** Drawn in bulk, since a call for each took a tenth of the market's benchmark. */
export function randomKey(): Buffer {
  if (unused.length === 0) unused = randomBytes(32 * 256);
  const key = unused.subarray(0, 32);
  unused = unused.subarray(32);
  return key;
}

/** One of 3,375 words of six letters. */
export const wordFor = (serial: number) =>
  [1, 15, 225].map((step) => SYLLABLES[Math.floor(serial / step) % 15]).join("");

export function recordModelLogs({ floor, chain }: World): ModelLogs & { mint: string } {
  chain.produceBlock();
  const model = floor.launch({ launchpad: "pump", symbol: MODEL_SYMBOL, name: MODEL_NAME });
  floor.buy(model, crowd[0]!, 100_000_000n);
  floor.sell(model, crowd[0]!, 1_000_000_000n);
  chain.produceBlock();
  const [sale, buy, launch] = chain.recordsMentioning(model.mint).map(({ meta }) => meta.logMessages);
  return { mint: model.mint, launch: launch!, buy: buy!, sale: sale! };
}

function templateOf(logs: string[]) {
  const event = eventsInLogs(logs, () => true)[0]!.data;
  const [before, after] = JSON.stringify(logs).split(DATA_LINE + event.toString("base64"));
  return { event, logs: () => `${before}${DATA_LINE}${event.toString("base64")}${after}` };
}

/** Repeats the model's logs with other coins, wallets and prices, far faster than the practice net could trade. */
export class MadeUpLogs {
  private readonly wallets = Array.from({ length: WALLETS }, randomKey);
  private readonly signatureStem = bs58.encode(randomBytes(64)).slice(0, 78);
  private readonly launched;
  private readonly launchFields: number[][];
  private readonly trades;
  private serial = 0;

  constructor({ launch, buy, sale }: ModelLogs) {
    this.launched = templateOf(launch);
    this.trades = { buy: templateOf(buy), sale: templateOf(sale) };
    const [created] = new EventDecoder().fromLogs(launch);
    if (created?.kind !== "create") throw new Error("The model's launch cannot be read");
    const { event } = this.launched;
    const fields = [created.mint, created.pool, created.creator].map((address) => bs58.decode(address));
    this.launchFields = [...fields, Buffer.from(MODEL_SYMBOL), Buffer.from(MODEL_NAME)].map((bytes) => [
      event.indexOf(bytes),
      event.lastIndexOf(bytes),
    ]);
  }

  /** Returns the logs as JSON. `symbol` has six letters. */
  launch(mint: Buffer, symbol: string): string {
    const fields = [mint, randomKey(), anyOf(this.wallets), Buffer.from(symbol), Buffer.from(symbol)];
    fields.forEach((bytes, at) => this.launchFields[at]!.forEach((place) => bytes.copy(this.launched.event, place)));
    return this.launched.logs();
  }

  /** Returns the logs as JSON. Each trade leaves the coin at a new price. `crowdSize` bounds a coin's traders. */
  trade(mint: Buffer, crowdSize = WALLETS): string {
    const { event, logs } = Math.random() < 0.6 ? this.trades.buy : this.trades.sale;
    const trader = (mint.readUInt16LE() + Math.floor(Math.random() * crowdSize)) % WALLETS;
    mint.copy(event, AT.mint);
    this.wallets[trader]!.copy(event, AT.trader);
    event.writeUInt32LE(Math.floor(Date.now() / 1_000), AT.time);
    event.writeBigUInt64LE(BigInt(Math.floor(30e9 * (1 + Math.random()))), AT.virtualSol);
    return logs();
  }

  /** The bytes of such a trade's event. */
  tradeEvent(mint: Buffer): Buffer {
    return eventsInLogs(JSON.parse(this.trade(mint)), () => true)[0]!.data;
  }

  /** The result of a `logsNotification`, as JSON, with a signature of its own. */
  notification(logs: string, slot: number): string {
    const signature = String(++this.serial).padStart(10, "x") + this.signatureStem;
    return `{"context":{"slot":${slot}},"value":{"signature":"${signature}","err":null,"logs":${logs}}}`;
  }
}
