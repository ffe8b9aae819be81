import { expect, test } from "vitest";
import { rentExempt } from "../../practice/chain/accounts";
import { namedAddress } from "../../practice/chain/addresses";
import * as cpmm from "../../practice/programs/raydium/cpmm";
import { tokenAccountData } from "../../practice/programs/token-layouts";
import { Refusal } from "../../protocol/base/errors";
import { TOKEN_PROGRAM, WRAPPED_SOL } from "../../protocol/solana/programs";
import { DEFAULT_LABELS, platformLabel } from "../../server/venues/labels";
import { decodeLaunchLab } from "../../server/venues/launchlab/decoder";
import { type Rig, SOL, startRig } from "../support/rig";

const MIGRATED = { tokens: 206_900_000_000_000n, sol: 85n * SOL };
const SEARCH = "getProgramAccounts";
const HISTORY = "getSignaturesForAddress";

/** A pool at the usual address, with a creator's fee, at 100 times the migration's price. */
function squat({ world: { chain } }: Rig, mint: string, opener: string, sol: bigint) {
  const address = cpmm.usualPoolOf(mint);
  chain.put(address, rentExempt(cpmm.CPMM, cpmm.cpmmPoolData(chain, address, mint, opener)));
  const tokens = (MIGRATED.tokens * sol) / MIGRATED.sol / 100n;
  for (const [held, amount] of [[mint, tokens] as const, [WRAPPED_SOL, sol] as const]) {
    const program = held === mint ? chain.get(mint)!.owner : TOKEN_PROGRAM;
    const vault = tokenAccountData(program, held, cpmm.CPMM_AUTHORITY, amount);
    chain.put(cpmm.cpmmVaultOf(address, held), rentExempt(program, vault));
  }
}

async function restartAfterMigration(refused: string[], beforeMigration: (rig: Rig, mint: string) => void) {
  const rig = await startRig();
  const mint = rig.launch({ launchpad: "bonk" });
  await rig.buy(mint);
  await rig.restart(async () => {
    beforeMigration(rig, mint);
    rig.world.drills.graduate({ mint });
    rig.node.intercept = (method, _, answer) =>
      refused.includes(method) ? Promise.reject(new Refusal("chain.unavailable", "Not on this plan.")) : answer();
  });
  await rig.clock.advance(2_000);
  return { rig, mint, chosen: rig.engine.prices.peek(mint)?.pool?.address };
}

test.each([
  ["a stranger's small pool", SEARCH, false, SOL],
  ["a stranger's small pool", HISTORY, false, SOL],
  ["a stranger's pool with more SOL than the real one", SEARCH, false, 8_500n * SOL],
  ["a stranger's pool with more SOL than the real one", HISTORY, false, 8_500n * SOL],
  ["a small pool of the coin's own creator", SEARCH, true, SOL],
  ["a small pool of the coin's own creator", HISTORY, true, SOL],
])("after a restart, %s at the usual address is passed over, without %s", async (_, refused, byCreator, sol) => {
  const { rig, mint, chosen } = await restartAfterMigration([refused], (rig, mint) =>
    squat(rig, mint, byCreator ? rig.world.floor.coins.get(mint)!.creator : namedAddress("a stranger"), sol),
  );
  expect(chosen).toBe(cpmm.cpmmPoolOf(rig.world.chain, mint));
  expect(chosen).not.toBe(cpmm.usualPoolOf(mint));
  expect(await rig.sell(mint, 100)).toMatchObject({ status: "filled", venue: "cpmm" });
});

test("with neither history nor search, the migration's own pool is taken at the usual address, and no other", async () => {
  const honest = await restartAfterMigration([SEARCH, HISTORY], () => {});
  expect(honest.chosen).toBe(cpmm.usualPoolOf(honest.mint));
  const { rig, chosen } = await restartAfterMigration([SEARCH, HISTORY], (rig, mint) =>
    squat(rig, mint, namedAddress("a stranger"), SOL),
  );
  expect(chosen).toBeUndefined();
  expect(rig.positions()).toMatchObject([{ priceStatus: "unavailable", valueLamports: null }]);
});

const OLD_ACCOUNTS = `payer base_mint quote_mint openbook_program market request_queue event_queue bids asks
  market_vault_signer market_base_vault market_quote_vault amm_program amm_pool amm_authority amm_open_orders amm_lp_mint
  amm_base_vault amm_quote_vault amm_target_orders amm_config amm_create_fee_destination authority pool_state
  global_config base_vault quote_vault pool_lp_token token_program associated_token_program system_program rent`.split(
  /\s+/,
);
const OPENBOOKS = /^openbook_|_queue$|^bids$|^asks$|^market_|_open_orders$/;

test.each([
  [32, OLD_ACCOUNTS],
  [23, OLD_ACCOUNTS.filter((name) => !OPENBOOKS.test(name))],
])("a migration to AMM v4 is read from %i accounts", (count, accounts) => {
  expect(accounts).toHaveLength(count);
  const tokensAfter = [
    { account: "amm_base_vault", mint: "base_mint", amount: MIGRATED.tokens },
    { account: "amm_quote_vault", mint: "quote_mint", amount: MIGRATED.sol },
  ];
  const event = { data: Buffer.from("cf52c091fecf91df", "hex"), instruction: { accounts } };
  expect(decodeLaunchLab(event as never, { transaction: { tokensBefore: [], tokensAfter } } as never)).toMatchObject({
    kind: "migrate",
    mint: "base_mint",
    pool: "amm_pool",
    foreign: true,
    tokenAmount: MIGRATED.tokens,
    quoteAmount: MIGRATED.sol,
  });
});

test("bonk's fourth platform config is known", () => {
  expect(platformLabel(DEFAULT_LABELS, "5thqcDwKp5QQ8US4XRMoseGeGbmLKMmoKZmS6zHrQAsA")).toBe("bonk");
});
