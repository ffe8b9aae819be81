import { namedAddress } from "../../practice/chain/addresses";
import { ensureTokenAccount, transferTokens } from "../../practice/programs/token";
import { startRules } from "../rules/support";

export const WHALE = namedAddress("whale");
export const PATH = "/followed-wallets";

/** The rules' rig, following a wallet called Big Whale. Each of the whale's moves ends its block. */
export async function startFollowing({ alerts = false } = {}) {
  const rules = await startRules();
  const { rig, user } = rules;
  const { chain, floor, drills } = rig.world;
  await user.call("POST", PATH, { wallets: [{ address: WHALE, name: "Big Whale", alerts }] });
  return {
    ...rules,
    buys: (mint: string) => drills.trade({ mint, side: "buy", trader: WHALE }),
    sells(mint: string, percent: bigint) {
      floor.sell(floor.coins.get(mint)!, WHALE, (rig.tokensOnChain(mint, WHALE) * percent) / 100n);
      chain.produceBlock();
    },
    transfer(mint: string, from: string, to: string, amount: bigint) {
      const program = chain.get(mint)!.owner;
      const steps = [
        ensureTokenAccount(from, to, mint, program),
        transferTokens(program, rig.holdingOf(mint, from), rig.holdingOf(mint, to), from, amount),
      ];
      const { fault } = chain.perform(from, steps);
      chain.produceBlock();
      if (fault) throw new Error(JSON.stringify(fault));
    },
    /** Oldest first. */
    sales: async () => (await user.get("/orders")).filter(({ side }) => side === "sell").toReversed(),
  };
}
