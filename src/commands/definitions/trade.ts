import { createElement } from "react";
import type { Side } from "../../../protocol/trading/order";
import { buyUnlessItSells, runLine, stopToEntryLine } from "../order-line/line-keys";
import { buyAmountSol, describeBuy, describeSale, offer$, sell, takeOffer, withdrawOffer } from "../trades";
import { activeWallet, nameOf, NO_WALLET, notLoaded, settings$, wallets$ } from "../../state/account";
import { positionCount } from "../../state/trading/positions";
import { currentTarget, type Target } from "../../state/trading/target";
import { feed } from "../../state/feed";
import { plain } from "../../ui/display/format";
import { focusedPane$ } from "../../ui/focus";
import type { Command } from "../command";
import { openPalette } from "../palette/Palette";
import { closeThen } from "../palette/session";
import { dialogs } from "./general";

function withTarget<Result>(use: (target: Target) => Result): () => Result | undefined {
  return () => {
    const target = currentTarget();
    return target && use(target);
  };
}

function whyNoTrade(): string {
  const target = currentTarget();
  if (!wallets$.get()) return notLoaded("wallets");
  if (!activeWallet()) return NO_WALLET;
  if (!target && focusedPane$.get() === "feed" && feed.current()) return "This post has no coin to trade.";
  if (!target) return "Put the cursor on a coin in Tokens or Positions first.";
  if (!settings$.get()) return notLoaded("settings");
  if (positionCount() === undefined) return notLoaded("positions");
  return `${nameOf(target.wallet)} holds no ${plain(target.symbol)}.`;
}

function buyCommand(id: string, title: string, key: string, isBigBuy: boolean): Command {
  return {
    id,
    title,
    group: "Trade",
    keys: [key],
    hint: isBigBuy ? "big buy" : "buy",
    detail: withTarget((target) => describeBuy(target, isBigBuy)),
    line: () => `buy ${buyAmountSol(isBigBuy) ?? ""}`,
    when: () => currentTarget() !== undefined && settings$.get() !== null,
    unavailable: whyNoTrade,
    run: withTarget((target) => buyUnlessItSells(target, isBigBuy)),
  };
}

function sellCommand(amount: number | "stake", key: string): Command {
  return {
    id: `trade.sell.${amount}`,
    title: amount === "stake" ? "Sell enough to take the stake back" : `Sell ${amount}%`,
    group: "Trade",
    keys: [`s ${key}`],
    hint: amount === "stake" ? "stake" : `${amount}%`,
    detail: withTarget((target) => describeSale(target, amount)),
    line: () => `sell ${amount === "stake" ? amount : `${amount}%`}`,
    when: () => currentTarget()?.position !== undefined,
    unavailable: whyNoTrade,
    run: withTarget((target) => sell(target, amount)),
  };
}

function confirmOverride(): void {
  const offer = offer$.peek();
  if (!offer) return;
  withdrawOffer();
  dialogs.open(({ Confirm }) =>
    createElement(Confirm, {
      title: "Buy a coin that can be frozen?",
      action: "Buy anyway",
      children: `${offer.summary}. The coin's issuer can freeze your holding at any time. You could then not sell it, and no stop could.`,
      onConfirm: () => closeThen(() => takeOffer(offer)),
    }),
  );
}

function orderLineCommand(side: Side): Command {
  return {
    id: `trade.line.${side}`,
    title: side === "buy" ? "Buy…" : "Sell…",
    group: "Trade",
    detail: () => "Write an order line",
    line: () => side,
    run: () => openPalette({ text: `${side} ` }),
  };
}

export const tradeCommands: Command[] = [
  orderLineCommand("buy"),
  orderLineCommand("sell"),
  buyCommand("trade.quickBuy", "Quick buy", "b", false),
  buyCommand("trade.bigBuy", "Big buy", "shift+b", true),
  sellCommand(30, "3"),
  sellCommand(50, "5"),
  sellCommand(70, "7"),
  sellCommand(100, "s"),
  sellCommand("stake", "i"),
  {
    id: "trade.stopToEntry",
    title: "Move the stop to entry",
    aliases: ["breakeven"],
    group: "Trade",
    keys: ["s e"],
    hint: "stop to entry",
    detail: withTarget(({ symbol, wallet }) => `${plain(symbol)} · ${nameOf(wallet)}`),
    line: () => stopToEntryLine(currentTarget()),
    when: () => currentTarget()?.position !== undefined,
    unavailable: whyNoTrade,
    run: withTarget((target) => runLine({ line: stopToEntryLine(target) }, target)),
  },
  {
    id: "trade.retry",
    title: "Retry the order at the new price",
    group: "Trade",
    keys: ["shift+r"],
    detail: () => offer$.get()?.summary,
    when: () => offer$.get()?.command === "trade.retry",
    run() {
      const offer = offer$.peek();
      if (offer) takeOffer(offer);
    },
  },
  {
    id: "trade.override",
    title: "Buy the freezable coin anyway",
    group: "Trade",
    keys: ["shift+o"],
    detail: () => offer$.get()?.summary,
    when: () => offer$.get()?.command === "trade.override",
    run: confirmOverride,
  },
];
