import type { SellSize } from "../../../protocol/order";
import { buy, describeBuy, describeSale, sell } from "../../services/trades";
import { activeWallet, nameOf, settings$ } from "../../state/account";
import { currentTarget, type Target } from "../../state/target";
import { plain } from "../../ui/format";
import type { Command } from "../command";

function withTarget<Result>(use: (target: Target) => Result): () => Result | undefined {
  return () => {
    const target = currentTarget();
    return target && use(target);
  };
}

function whyNoTrade(): string {
  const target = currentTarget();
  if (!activeWallet()) return "Please create a wallet or set one as primary to start trading.";
  if (!target) return "Put the cursor on a coin in Tokens or Positions first.";
  return settings$.get()
    ? `${nameOf(target.wallet)} holds no ${plain(target.symbol)}.`
    : "Your settings have not loaded yet.";
}

function buyCommand(id: string, title: string, key: string, isBigBuy: boolean): Command {
  return {
    id,
    title,
    group: "Trade",
    keys: [key],
    hint: isBigBuy ? "big buy" : "buy",
    detail: withTarget((target) => describeBuy(target, isBigBuy)),
    when: () => currentTarget() !== undefined && settings$.get() !== null,
    unavailable: whyNoTrade,
    run: withTarget((target) => buy(target, isBigBuy)),
  };
}

function sellCommand(amount: SellSize, key: string): Command {
  return {
    id: `trade.sell.${amount}`,
    title: amount === "stake" ? "Sell enough to take the stake back" : `Sell ${amount}%`,
    group: "Trade",
    keys: [`s ${key}`],
    hint: amount === "stake" ? "stake" : `${amount}%`,
    detail: withTarget((target) => describeSale(target, amount)),
    when: () => currentTarget()?.position !== undefined,
    unavailable: whyNoTrade,
    run: withTarget((target) => sell(target, amount)),
  };
}

export const tradeCommands: Command[] = [
  buyCommand("trade.quickBuy", "Quick buy", "b", false),
  buyCommand("trade.bigBuy", "Big buy", "shift+b", true),
  sellCommand(30, "3"),
  sellCommand(50, "5"),
  sellCommand(70, "7"),
  sellCommand(100, "s"),
  sellCommand("stake", "i"),
];
