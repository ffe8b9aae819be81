import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { crowd } from "../../practice/market/crowd";
import type { CoinIdea } from "../../practice/market/trading-floor";
import { PUMP_KINDS } from "../../practice/programs/launchpad";
import { Usage } from "../../practice/rpc/usage";
import { WorldFile } from "../../practice/saved-world";
import { authors } from "../../practice/social/cast";
import { World } from "../../practice/world";
import { SOL, startRig } from "../support/rig";
import { tempFolder } from "../support/temp-folder";
import { VirtualClock } from "../support/virtual-clock";

const MINUTE = 60_000;
const PLAIN = { launchpad: "pump", name: "Old", symbol: "OLD" } as const;
const EVERY_KIND: Partial<CoinIdea>[] = [
  ...PUMP_KINDS.map((kind) => ({ kind, signedByAnother: true })),
  { token2022: false },
  { cashback: true },
  { cashback: true, kind: "usdc" },
  { launchpad: "bonk" },
  { launchpad: "ray", token2022: false },
  { launchpad: "believe" },
];

function savedWorld() {
  const folder = tempFolder();
  const file = new WorldFile(join(folder.path, "net.db"));
  onTestFinished(() => (file.close(), folder.remove()));
  const world = new World({ clock: new VirtualClock(), seed: 1, quiet: true });
  file.follow(world);
  return { world, file };
}

test("coins of every kind come and go, and neither the net nor its file grows", () => {
  const { world, file } = savedWorld();
  const { floor, chain } = world;
  function generation() {
    for (const kind of EVERY_KIND) {
      const coin = floor.launch({ ...PLAIN, ...kind });
      const insiders = [coin.creator, coin.signer ?? coin.creator];
      const tradeAll = () =>
        insiders.every(
          (wallet) => floor.buy(coin, wallet, SOL) && floor.sell(coin, wallet, floor.holding(coin, wallet) / 2n),
        );
      expect(tradeAll()).toBe(true);
      for (let bite = 64n; floor.state(coin).stage === "curve"; bite *= 2n) floor.buy(coin, crowd[0]!, bite * SOL);
      expect(floor.migrate(coin) && tradeAll()).toBe(true);
      floor.retire(coin, 0);
      chain.produceBlock();
    }
    floor.sweep();
    chain.produceBlock();
    const saved = file.load()!;
    return [chain.accounts.size, saved.accounts.size, floor.coins.size + saved.coins.length + saved.external.length];
  }
  // The first opens the accounts that all coins share.
  const [accounts] = generation();
  expect(generation()).toEqual([accounts, accounts, 0]);
});

test("a coin stays while a real or a paper wallet holds it, and no other does", async () => {
  const rig = await startRig();
  const { floor, chain } = rig.world;
  const coins = [floor.launch(PLAIN), floor.launch(PLAIN), floor.launch(PLAIN)] as const;
  const [held, onPaper] = coins;
  const paper = await rig.engine.wallets.addPaper(rig.userId, "Paper", rig.engine.balances.of(rig.wallet).lamports!);
  for (const coin of coins) floor.retire(coin, 100);
  await rig.buy(held.mint);
  await rig.buy(onPaper.mint, SOL, { walletId: paper.id });
  await rig.clock.advance(MINUTE);
  expect([...floor.coins.values()]).toEqual([held, onPaper]);
  expect(rig.tokensOnChain(held.mint)).toBeGreaterThan(0n);

  // After a restart, the server has five minutes in which to subscribe again.
  const saved = { slot: chain.slot, accounts: new Map(chain.accounts), external: [], coins: [held, onPaper] };
  const clock = new VirtualClock();
  const restarted = new World({ clock, seed: 1, quiet: true, saved });
  restarted.start();
  await clock.advance(4 * MINUTE);
  expect([...restarted.floor.coins.values()]).toEqual([held, onPaper]);
  await clock.advance(2 * MINUTE);
  expect([...restarted.floor.coins.values()]).toEqual([held]);
});

test("only the latest posts and deletions are remembered, and the meter's names end without losing a count", () => {
  const { x } = new World({ clock: new VirtualClock(), seed: 1, quiet: true });
  const usage = new Usage();
  for (let count = 0; count < 5_000; count++) {
    const { id } = x.publish({ author: authors[0]!, text: "Hello" }, Date.UTC(2026, 0) + count);
    if (count % 2 === 0) x.delete(id);
    usage.add("calls", `method ${count}`);
  }
  const { calls, credits } = usage.report();
  expect([x.posts.length, x.deletedIds.size, Object.keys(calls).length, credits]).toEqual([300, 2_000, 2_001, 5_000]);
});
