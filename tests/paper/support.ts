import { lamports } from "../../protocol/solana/money";
import { type Rig, SOL } from "../support/rig";

/** Gives the rig's trader a paper wallet, and waits for each of its orders to land. */
export async function addPaperWallet(rig: Rig, balance = 10n * SOL) {
  const { id } = await rig.engine.wallets.addPaper(rig.userId, "Paper", lamports(balance));
  async function trade(request: object) {
    const { tradeId } = await rig.place({ walletId: id, ...request });
    await rig.clock.advance(rig.engine.landingDelay.current().ms + 100);
    return rig.order(tradeId);
  }
  return {
    id,
    trade,
    buy: (mint: string, amount = SOL / 10n, more = {}) =>
      trade({ side: "buy", tokenAddress: mint, amountLamports: String(amount), ...more }),
    sell: (mint: string, amount: number | "stake", more = {}) =>
      trade({ side: "sell", tokenAddress: mint, amount, ...more }),
    balance: () =>
      BigInt(rig.engine.portfolio.fundsOf(rig.userId).find(({ walletId }) => walletId === id)!.balanceLamports!),
  };
}
