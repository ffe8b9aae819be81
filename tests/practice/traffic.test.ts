import { beforeAll, expect, test } from "vitest";
import { History } from "../../practice/chain/history";
import type { TransactionRecord } from "../../practice/chain/record";
import { MAYHEM_AGENT, pump, pumpSwap } from "../../practice/programs/pump/sdk";
import { poolOf } from "../../practice/programs/pump/swaps";
import { callRpc } from "../../practice/rpc";
import { subscribe } from "../../practice/rpc/subscriptions";
import { World } from "../../practice/world";
import { WRAPPED_SOL } from "../../protocol/solana/programs";
import { parseTransaction } from "../../server/chain/encoding/transaction";
import { EventDecoder } from "../../server/venues/decoding";
import { VirtualClock } from "../support/virtual-clock";

const SECONDS = 20;
const MINT_AUTHORITY = "TSLvdd1pWpHVjahSpsvCXUbgwsL3JAcvokwaKt1eokM";
const CURVE = { memcmp: { offset: 0, bytes: "4y6pru6YvC7" } };
const CONFIRMED = { commitment: "confirmed", maxSupportedTransactionVersion: 0 };

const clock = new VirtualClock();
const world = new World({ clock, seed: 1, quiet: true, traffic: "mainnet" });
const { chain, floor, drills } = world;
const call = (method: string, ...params: unknown[]) => callRpc(chain, method, params) as never;

interface Heard {
  bytes: number;
  signature: string;
  err: unknown;
  logs: string[];
}

function listen(method: string, params: unknown[]) {
  const heard: Heard[] = [];
  subscribe(chain, `${method}Subscribe`, params, (result) => {
    const frame = { jsonrpc: "2.0", method: `${method}Notification`, params: { subscription: 1, result } };
    heard.push({ ...(result as { value: Heard }).value, bytes: JSON.stringify(frame).length });
  });
  return heard;
}
const logsOf = (address: string) => listen("logs", [{ mentions: [address] }, CONFIRMED]);
const bytesOf = (heard: Heard[]) => heard.reduce((total, { bytes }) => total + bytes, 0);
const failedShare = (heard: Heard[]) => heard.filter(({ err }) => err).length / heard.length;
const expectNear = (figure: number, wanted: number, margin: number) =>
  expect(Math.abs(figure / wanted - 1), `${figure} should be near ${wanted}`).toBeLessThan(margin);

let heard: Record<"pump" | "pumpSwap" | "launches" | "curves" | "held" | "pool" | "still", Heard[]>;
const addresses = { held: "", pool: "" };

beforeAll(async () => {
  const stop = world.start();
  const held = drills.launch({ symbol: "HELD" }).mint;
  const graduate = drills.graduate(drills.launch({ symbol: "POOL" })).mint;
  for (const mint of [held, graduate]) world.traffic!.keepBusy(floor.coins.get(mint)!, 2);
  Object.assign(addresses, { held, pool: poolOf(graduate, WRAPPED_SOL) });
  const still = drills.launch({ symbol: "STILL" }).mint;
  heard = {
    pump: logsOf(pump.id),
    pumpSwap: logsOf(pumpSwap.id),
    launches: logsOf(MINT_AUTHORITY),
    curves: listen("program", [pump.id, { encoding: "base64", filters: [CURVE] }]),
    held: logsOf(held),
    pool: logsOf(addresses.pool),
    still: logsOf(still),
  };
  await clock.advance(SECONDS * 1_000);
  stop();
}, 120_000);

test.each([
  ["pump", 355, 0.76, 1_366],
  ["pumpSwap", 940, 0.45, 2_538],
] as const)("%s's logs have mainnet's rate, share of failures and size", (program, perSecond, failed, bytes) => {
  expectNear(heard[program].length / SECONDS, perSecond, 0.03);
  expectNear(failedShare(heard[program]), failed, 0.03);
  expectNear(bytesOf(heard[program]) / heard[program].length, bytes, 0.03);
});

test("48,000 launches a day, of 4 to 9 kB, are all that mention the mint authority", () => {
  expectNear((heard.launches.length / SECONDS) * 86_400, 48_000, 0.3);
  for (const { bytes, logs } of heard.launches) {
    expect(new EventDecoder().fromLogs(logs)[0]?.kind).toBe("create");
    expect(bytes).toBeGreaterThan(3_900);
    expect(bytes).toBeLessThan(9_100);
  }
});

test("the curves' accounts come to about 3 GB a day", () => {
  expectNear((bytesOf(heard.curves) / SECONDS) * 86_400, 3e9, 0.25);
});

test("most of pump's traffic is on the newest 60 coins", () => {
  const newest = new Set([...floor.coins.keys()].slice(-60));
  const onNewest = heard.pump.filter(({ signature }) =>
    chain.record(signature)!.transaction.message.accountKeys.some((address) => newest.has(address)),
  );
  expect(onNewest.length / heard.pump.length).toBeGreaterThan(0.5);
});

test("launches are of every kind", () => {
  const kinds = [...floor.coins.values()].map(({ kind }) => kind);
  expect(new Set(kinds)).toEqual(new Set(["mayhem", "usdc", "holderRewards", "feeSharing", undefined]));
});

test("a drill's coin stands still, unless it is kept busy", () => {
  expect(heard.still).toEqual([]);
  expectNear(heard.held.filter(({ err }) => !err).length / SECONDS, 2, 0.4);
});

test.each([
  ["a mint", "held"],
  ["a pool", "pool"],
] as const)("the history of %s lists what its logs announced, failures too", (_, which) => {
  const listed: Heard[] = call("getSignaturesForAddress", addresses[which], {
    ...CONFIRMED,
    limit: heard[which].length,
  });
  const brief = ({ signature, err }: Heard) => ({ signature, err });
  expect(listed.map(brief).reverse()).toEqual(heard[which].map(brief));
  const failure = heard[which].findLast(({ err }) => err)!;
  expect(call("getTransaction", failure.signature, { ...CONFIRMED, encoding: "base64" })).toMatchObject({
    meta: { err: failure.err, logMessages: failure.logs },
  });
});

test("the trades in each new coin's history add up to its token accounts, bundles and snipers among them", () => {
  const coins = [...floor.coins.values()].slice(-40);
  const early = { bundled: new Set(), sniped: new Set() };
  for (const coin of coins) {
    const balances = new Map<string, bigint>();
    const records = chain.recordsMentioning(coin.mint).filter(({ meta }) => !meta.err);
    for (const { transaction, slot } of records) {
      const read = parseTransaction(call("getTransaction", transaction.signatures[0], CONFIRMED));
      for (const event of new EventDecoder().fromTransaction(read)) {
        if (event.kind !== "trade") continue;
        const { trader, side, tokenAmount } = event;
        balances.set(trader, (balances.get(trader) ?? 0n) + (side === "buy" ? tokenAmount : -tokenAmount));
        const age = slot - records.at(-1)!.slot;
        if (trader !== (coin.signer ?? coin.creator) && age <= 3) early[age === 0 ? "bundled" : "sniped"].add(coin);
      }
    }
    // The agent is given tokens at the launch.
    balances.delete(MAYHEM_AGENT);
    for (const [trader, balance] of balances) expect(floor.holding(coin, trader)).toBe(balance);
  }
  expectNear(early.bundled.size / coins.length, 0.3, 0.6);
  expectNear(early.sniped.size / coins.length, 0.6, 0.4);
}, 60_000);

test("the chain's history keeps at least its capacity, and levels off", () => {
  const history = new History(10_000);
  for (let serial = 0; serial < 50_000; serial++) {
    history.add({ transaction: { signatures: [`${serial}`], message: { accountKeys: ["a"] } } } as TransactionRecord);
  }
  expect(history.get("40000")).toBeDefined();
  expect(history.mentioning("a").length).toBeLessThan(20_000);
});
