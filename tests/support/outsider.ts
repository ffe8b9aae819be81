import { crowd } from "../../practice/market/crowd";
import { ensureTokenAccount, transferTokens } from "../../practice/programs/token";
import type { Rig } from "./rig";

const STATE_OFFSET = 108;
const FREEZE_AUTHORITY_OFFSET = 46;

/** Things that happen to a wallet outside Mintwire. Each ends its block. */
export function outsider(rig: Pick<Rig, "world" | "wallet" | "holdingOf">) {
  const { chain, floor } = rig.world;
  const coinOf = (mint: string) => floor.coins.get(mint)!;
  const perform = (payer: string, steps: Parameters<typeof chain.perform>[1]) => {
    const { fault } = chain.perform(payer, steps);
    chain.produceBlock();
    if (fault) throw new Error(JSON.stringify(fault));
  };
  const patch = (address: string, offset: number, byte: number) => {
    const account = chain.get(address)!;
    chain.put(address, { ...account, data: Buffer.from(account.data).fill(byte, offset, offset + 1) });
    chain.produceBlock();
  };
  return {
    give(mint: string, amount: bigint) {
      const [giver, program] = [crowd[1]!, chain.get(mint)!.owner];
      const transfer = transferTokens(program, rig.holdingOf(mint, giver), rig.holdingOf(mint), giver, amount);
      perform(giver, [ensureTokenAccount(giver, rig.wallet.address, mint, program), transfer]);
    },
    sellFromAnotherApp(mint: string, amount: bigint) {
      perform(rig.wallet.address, floor.launchpadOf(coinOf(mint)).sell(chain, mint, rig.wallet.address, amount));
    },
    creatorSells(mint: string) {
      const coin = coinOf(mint);
      floor.sell(coin, coin.creator, floor.holding(coin, coin.creator) / 2n);
      chain.produceBlock();
    },
    completeCurve(mint: string) {
      floor.complete(coinOf(mint));
      chain.produceBlock();
    },
    migrate(mint: string) {
      floor.migrate(coinOf(mint));
      chain.produceBlock();
    },
    setLamports(lamports: bigint) {
      chain.put(rig.wallet.address, { ...chain.get(rig.wallet.address)!, lamports });
      chain.produceBlock();
    },
    giveFreezeAuthority: (mint: string) => patch(mint, FREEZE_AUTHORITY_OFFSET, 1),
    freeze: (mint: string, frozen = true) => patch(rig.holdingOf(mint), STATE_OFFSET, frozen ? 2 : 1),
  };
}
