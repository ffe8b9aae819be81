import type { BondingCurve } from "@pump-fun/pump-sdk";
import { MintLayout } from "@solana/spl-token";
import bs58 from "bs58";
import { expect, test } from "vitest";
import { keyOf, namedAddress } from "../../practice/chain/addresses";
import { inventKind } from "../../practice/market/trading-floor";
import { fromBn } from "../../practice/programs/anchor";
import { PUMP_KINDS } from "../../practice/programs/launchpad";
import { curveOf } from "../../practice/programs/pump/curve-account";
import { MAYHEM_AGENT, pump, pumpSdk } from "../../practice/programs/pump/sdk";
import { Random } from "../../practice/random";
import { World } from "../../practice/world";
import { callJson } from "../support/api-client";
import { startNet } from "../support/stack";
import { VirtualClock } from "../support/virtual-clock";

const SOL = 1_000_000_000n;
const USER = namedAddress("a user");

function launched(options: object = {}, world = new World({ clock: new VirtualClock(), seed: 1, quiet: true })) {
  const { chain, floor, drills } = world;
  const { mint, creator } = drills.launch({ symbol: "KIND", ...options });
  const coin = floor.coins.get(mint)!;
  const launchpad = floor.launchpadOf(coin);
  chain.fund(USER, 200n * SOL);
  return {
    ...{ chain, floor, drills, mint, creator, coin },
    curve: () => pump.read<BondingCurve>(chain, curveOf(mint)),
    buying: (lamports: bigint) => launchpad.buy(chain, mint, USER, lamports),
    selling: (tokens: bigint) => launchpad.sell(chain, mint, USER, tokens),
  };
}

test.each(PUMP_KINDS)("a %s coin moves, trades, graduates and is rugged", (kind) => {
  for (const graduated of [false, true]) {
    const { floor, drills, mint, coin, creator } = launched({ kind, cashback: kind === "usdc" });
    if (graduated) drills.graduate({ mint });
    expect(floor.state(coin).stage).toBe(graduated ? "pool" : "curve");
    for (const percent of [-40, 30]) {
      const before = floor.state(coin).price;
      drills.move({ mint, percent });
      expect(floor.state(coin).price / before).toBeCloseTo(1 + percent / 100, 4);
    }
    const { trader } = drills.trade({ mint, side: "buy" });
    expect((Number(floor.holding(coin, trader)) * floor.state(coin).price) / 1e9).toBeCloseTo(1, 1);
    drills.trade({ mint, side: "sell", trader });
    drills.rug({ mint });
    expect([trader, creator].map((wallet) => floor.holding(coin, wallet))).toEqual([0n, 0n]);
  }
});

test.each(PUMP_KINDS)("a %s coin's launch can hold its first buy", (kind) => {
  const { floor, chain } = launched();
  const coin = floor.launch({ launchpad: "pump", name: "Coin", symbol: "COIN", kind }, SOL);
  chain.produceBlock();
  expect([chain.recordsMentioning(coin.mint).length, floor.holding(coin, coin.creator) > 0n]).toEqual([1, true]);
});

test("a curve names where the fee goes, and at its end the person", () => {
  const feeAddresses = { holderRewards: pumpSdk.holderRewardsPda, feeSharing: pumpSdk.feeSharingConfigPda };
  for (const [kind, feeAddressOf] of Object.entries(feeAddresses)) {
    const { chain, mint, creator, curve } = launched({ kind, signedByAnother: true });
    const { data } = chain.get(curveOf(mint))!;
    expect([data.length, bs58.encode(data.subarray(174))]).toEqual([206, creator]);
    expect(curve().creator).toEqual(feeAddressOf(keyOf(mint)));
  }
});

test("a mayhem mint has twice the supply that its curve states, and the agent holds the rest", () => {
  const { chain, floor, mint, coin, curve } = launched({ kind: "mayhem" });
  expect(MAYHEM_AGENT).toBe("BwWK17cbHxwWBKZkUYvzxLcNQ1YVyaFezduWbtm2de6s");
  expect(MintLayout.decode(chain.get(mint)!.data).supply).toBe(2n * fromBn(curve().tokenTotalSupply));
  expect(floor.holding(coin, MAYHEM_AGENT)).toBeGreaterThan(10n ** 15n);
});

test("a drained curve keeps its price, reverts a full sale with 6024, and can still fall", () => {
  const { chain, floor, drills, mint, coin, buying, selling } = launched({ kind: "mayhem" });
  expect(() => drills.drain({ mint })).toThrow("Only made-up traders hold this coin");
  chain.perform(USER, buying(SOL));
  const held = floor.holding(coin, USER);
  const { price } = floor.state(coin);
  drills.drain({ mint });
  expect(floor.state(coin).price).toBe(price);
  for (const percent of [100n, 51n]) {
    expect(chain.perform(USER, selling((held * percent) / 100n)).fault).toEqual({
      InstructionError: [0, { Custom: 6024 }],
    });
  }
  expect(chain.perform(USER, selling((held * 49n) / 100n)).fault).toBeNull();
  const before = floor.state(coin).price;
  drills.move({ mint, percent: -40 });
  expect(floor.state(coin).price / before).toBeCloseTo(0.6, 5);
});

test("a buy past the end of the curve reverts with 6021 unless it asks for a partial fill", () => {
  const { chain, floor, coin, buying } = launched();
  const [open, buy] = buying(100n * SOL);
  for (const flag of [[], [0]]) {
    const data = Buffer.concat([buy!.data.subarray(0, 25), Buffer.from(flag)]);
    expect(chain.perform(USER, [open!, { ...buy!, data }]).fault).toEqual({ InstructionError: [1, { Custom: 6021 }] });
  }
  expect([chain.perform(USER, [open!, buy!]).fault, floor.state(coin).stage]).toEqual([null, "complete"]);
});

test("a curve that an earlier release saved keeps its length, and trades to graduation", () => {
  const { chain, floor, drills, mint, coin } = launched();
  const account = chain.get(curveOf(mint))!;
  chain.put(curveOf(mint), { ...account, data: account.data.subarray(0, 151) });
  drills.graduate({ mint });
  expect([floor.state(coin).stage, chain.get(curveOf(mint))!.data.length]).toEqual(["pool", 151]);
});

test("the seeded market has each kind in about its real share", () => {
  const random = new Random(1);
  const coins = Array.from({ length: 5_000 }, () => inventKind(random)).filter(({ launchpad }) => launchpad === "pump");
  const shares = PUMP_KINDS.map((kind) => coins.filter((coin) => coin.kind === kind).length / coins.length);
  expect(shares).toEqual([0.2, 0.05, 0.36, 0.29].map((share) => expect.closeTo(share, 1.3)));
});

test("the drills answer over HTTP, and name what is wrong with a request", async () => {
  const { url } = await startNet({ clock: new VirtualClock() });
  const drill = (name: string, body: object) => callJson(`${url}/drill/${name}`, "POST", body);
  const { mint, creator } = (await drill("launch", { launchpad: "bonk", symbol: "B" })).body;
  expect((await drill("trade", { mint, side: "sell", trader: creator })).body).toEqual({ trader: creator });
  const refusals = [
    await drill("trade", { mint, side: "sell", trader: creator }),
    await drill("drain", { mint }),
    await drill("launch", { launchpad: "bonk", symbol: "B", kind: "mayhem" }),
    await drill("launch", { symbol: "B", kind: "calm" }),
  ];
  expect(refusals.map(({ status, body }) => [status, body.error])).toEqual([
    [409, "That wallet holds none of this coin."],
    [409, "Only a mayhem coin on its curve can be drained."],
    [400, "kind is only for pump coins."],
    [400, expect.stringMatching(/^kind: /)],
  ]);
});
