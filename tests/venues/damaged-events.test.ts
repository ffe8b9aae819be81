import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { EVENT_TAG } from "../../practice/programs/anchor";
import { callRpc } from "../../practice/rpc";
import { World } from "../../practice/world";
import { type ChainTransaction, parseTransaction } from "../../server/chain/encoding/transaction";
import { venueOfProgram, venues } from "../../server/venues";
import { EventDecoder } from "../../server/venues/decoding";
import type { MarketEvent } from "../../server/venues/venue";
import { corpusTest } from "../support/corpus";
import { VirtualClock } from "../support/virtual-clock";
import { recordedTransactions } from "./support/mainnet";
import { SEED } from "./support/offline";

const DATA_LINE = "Program data: ";

/** A launch, a buy, a sale and a migration on each curve, and a buy and a sale in each pool. */
function practiceTransactions() {
  const { chain, floor } = new World({ clock: new VirtualClock(), seed: 1, quiet: true });
  return (["pump", "bonk", "believe"] as const).flatMap((launchpad) => {
    const coin = floor.launch({ launchpad, name: "Coin", symbol: "COIN" });
    const trade = (lamports: bigint) => {
      floor.sell(coin, coin.creator, floor.holding(coin, coin.creator));
      floor.buy(coin, coin.creator, lamports);
    };
    for (const lamports of [10n ** 9n, 10n ** 12n]) trade(lamports);
    floor.complete(coin);
    floor.migrate(coin);
    trade(10n ** 9n);
    chain.produceBlock();
    const options = { commitment: "confirmed", maxSupportedTransactionVersion: 0 };
    return chain
      .recordsMentioning(coin.mint)
      .map(({ transaction }) =>
        parseTransaction(callRpc(chain, "getTransaction", [transaction.signatures[0], options])),
      );
  });
}

/** Decodes a transaction with every event's bytes changed, in its logs and its instructions alike. */
function decodeWith(transaction: ChainTransaction, change: (event: Buffer) => Buffer) {
  const logs = transaction.logs.map((line) =>
    line.startsWith(DATA_LINE)
      ? DATA_LINE + change(Buffer.from(line.slice(DATA_LINE.length), "base64")).toString("base64")
      : line,
  );
  const instructions = transaction.instructions.map((instruction) =>
    venueOfProgram(instruction.program) && instruction.data.subarray(0, 8).equals(EVENT_TAG)
      ? { ...instruction, data: Buffer.concat([EVENT_TAG, change(instruction.data.subarray(8))]) }
      : instruction,
  );
  const decoder = new EventDecoder();
  return {
    trades: decoder.fromTransaction({ ...transaction, logs, instructions }).flatMap(tradeOf),
    skipped: decoder.skipped,
  };
}

function tradeOf(event: MarketEvent) {
  if (event.kind !== "trade") return [];
  const { venue, mint, quoteMint, side, trader, tokenAmount, quoteAmount } = event;
  return { venue, mint, quoteMint, side, trader, tokenAmount, quoteAmount };
}

const DAMAGES: Record<string, (transaction: ChainTransaction) => void> = {
  "an event cut anywhere is the same trade or a counted skip"(transaction) {
    const whole = decodeWith(transaction, (event) => event).trades;
    for (let length = 0; length < 450; length += length < 200 ? 1 : 5) {
      const { trades, skipped } = decodeWith(transaction, (event) => event.subarray(0, length));
      expect(whole).toEqual(expect.arrayContaining(trades));
      expect(trades.length + skipped).toBeGreaterThanOrEqual(whole.length);
    }
  },
  "random bytes under a known name are a counted skip"(transaction) {
    const whole = decodeWith(transaction, (event) => event).trades;
    for (const noise of fc.sample(fc.uint8Array({ maxLength: 500, size: "max" }), { seed: SEED, numRuns: 40 })) {
      const { trades, skipped } = decodeWith(transaction, (event) => Buffer.concat([event.subarray(0, 8), noise]));
      expect(trades).toEqual([]);
      expect(skipped).toBeGreaterThanOrEqual(whole.length);
    }
  },
};

describe.each(Object.entries(DAMAGES))("%s", (_name, check) => {
  test("on the practice net", () => practiceTransactions().forEach(check));
  corpusTest("on mainnet", () => {
    const recorded = recordedTransactions().filter(({ actions }) => actions.length > 0);
    for (const { result } of recorded) check(parseTransaction(result));
  });
});

test("an event that has grown new fields is the same trade", () => {
  const seen = new Set<string>();
  for (const transaction of practiceTransactions()) {
    const whole = decodeWith(transaction, (event) => event);
    for (const { venue } of whole.trades) seen.add(venue);
    for (const more of fc.sample(fc.uint8Array({ maxLength: 200, size: "max" }), { seed: SEED, numRuns: 10 })) {
      expect(decodeWith(transaction, (event) => Buffer.concat([event, more]))).toEqual(whole);
    }
  }
  expect(seen.size).toBe(venues.length);
});

test("another program that writes a venue's lines, even while a venue calls it, yields nothing", () => {
  const stranger = "Stranger11111111111111111111111111111111111";
  for (const { logs } of practiceTransactions()) {
    const copied = logs.filter((line) => /^Program (data|log): /.test(line));
    for (const { program } of venues) {
      const inner = [`Program ${stranger} invoke [2]`, ...copied, `Program ${stranger} success`];
      const forged = [`Program ${program} invoke [1]`, ...inner, `Program ${program} success`];
      expect(new EventDecoder().fromLogs(forged)).toEqual([]);
    }
  }
});
