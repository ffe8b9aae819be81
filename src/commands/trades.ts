import { nanoid } from "nanoid";
import { createElement, Fragment } from "react";
import type { Cancel } from "../../protocol/base/clock";
import { solText } from "../../protocol/solana/money";
import type { Order, SellSize, Side, TradeRequest, TradeResponse } from "../../protocol/trading/order";
import { type PresetNumber, presetTerms } from "../../protocol/trading/presets";
import { refusedInOutage } from "../../protocol/instance/outage-text";
import { bindingOf, runCommand } from "./registry";
import { nameOf, settings$ } from "../state/account";
import { connection$ } from "../state/connection";
import { outage$ } from "../state/outage";
import type { Target } from "../state/trading/target";
import { value } from "../ui/value";
import { plain } from "../ui/display/format";
import { Keys } from "../ui/controls/Keys";
import { toast } from "../ui/toasts/toast";
import { describeFill } from "../services/trading/order-text";
import { serverClock } from "../services/server-clock";
import { received, sendMessage } from "../services/socket";

const SLOW_MS = 5_000;
const OUTCOME_SHOWN_MS = 3_000;
const OFFER_SHOWN_MS = 10_000;
const ON_CHAIN = {
  waiting: "Awaiting Confirmation...",
  filled: "Transaction confirmed!",
  reverted: "Transaction failed",
};
const TEXTS = {
  buy: {
    processing: "Processing transaction...",
    sent: "Transaction sent!",
    failed: "Transaction failed",
    ...ON_CHAIN,
  },
  sell: {
    processing: "Processing sell transaction...",
    sent: "Sell transaction sent!",
    failed: "Sell transaction failed",
    ...ON_CHAIN,
  },
  paper: {
    processing: "Placing a paper order...",
    sent: "Paper order placed",
    failed: "Paper order refused",
    waiting: "Waiting as long as a real one would...",
    filled: "Paper order filled",
    reverted: "Paper order failed",
  },
};

const textsOf = ({ target, terms }: Pick<Request, "target" | "terms">): typeof TEXTS.buy =>
  TEXTS[target.wallet.paper ? "paper" : terms.side];

interface Request {
  target: Target;
  terms: Terms;
  summary: string;
}

/** An offer to send an order again, when it is known to have traded nothing. */
export interface Offer extends Request {
  command: "trade.retry" | "trade.override";
  label: string;
}

interface Trade {
  request: Request;
  side: Side;
  positionId: string | undefined;
  sent: boolean;
  slowTimer?: number;
}

/** The trades that this tab has asked for and not yet seen settle. */
const trades = new Map<string, Trade>();
/** The ids of the positions that this tab is selling. */
export const selling$ = value<ReadonlySet<string>>(new Set());

export const offer$ = value<Offer | null>(null);
let offerToast: string | undefined;
let offerTimer: number | undefined;

function publishSelling(): void {
  selling$.set(new Set([...trades.values()].flatMap(({ side, positionId }) => (side === "sell" && positionId) || [])));
}

function forget(tradeId: string): void {
  clearTimeout(trades.get(tradeId)?.slowTimer);
  trades.delete(tradeId);
  publishSelling();
}

export type Terms = TradeRequest extends infer Request
  ? Request extends unknown
    ? Omit<Request, "tradeId" | "tokenAddress" | "walletId">
    : never
  : never;

/** What an order goes with: the values that are on screen, so that no save need have arrived. */
export function termsOfPreset(side: Side, named?: PresetNumber): Pick<Terms, "preset" | "tradingPreferences"> {
  const settings = settings$.peek();
  if (!settings) return { preset: named };
  const preset = named ?? settings.presets.active;
  return { preset, tradingPreferences: presetTerms(settings, preset, side) };
}

/** The wallet, the mint and the preset are bound here, at the key press. Returns the order's id, if it was sent. */
export function placeTrade(target: Target, terms: Terms, summary: string): string | undefined {
  const { mint, wallet, position, launchpad } = target;
  withdrawOffer();
  const tradeId = nanoid();
  const bound = { ...termsOfPreset(terms.side, terms.preset), ...terms };
  const data = {
    tradeId,
    tokenAddress: mint,
    walletId: wallet.id,
    tokenLaunchpad: launchpad,
    pressedAt: Date.now(),
    ...(terms.side === "buy" && { pressedAtServerClock: serverClock(), postId: target.post?.id_str }),
    ...bound,
  };
  const texts = textsOf({ target, terms });
  const outage = outage$.peek();
  if (outage || !sendMessage({ method: "trade", data })) {
    const description = outage ? refusedInOutage(outage) : "WebSocket is not open. Cannot send trade message.";
    toast.error(texts.failed, { description });
    return undefined;
  }
  trades.set(tradeId, {
    request: { target, terms: bound, summary },
    side: terms.side,
    positionId: position?.id,
    sent: false,
  });
  publishSelling();
  toast.loading(texts.processing, { id: tradeId, description: summary });
  return tradeId;
}

export function buyAmountSol(isBigBuy: boolean): number | undefined {
  return settings$.get()?.tradingPreferences[isBigBuy ? "bigBuyAmountSol" : "quickBuyAmountSol"];
}

export function describeBuy({ symbol, wallet }: Target, isBigBuy: boolean): string {
  return `${buyAmountSol(isBigBuy) ?? "…"} SOL of ${plain(symbol)} · ${nameOf(wallet)}`;
}

export function saleText(amount: SellSize): string {
  if (typeof amount === "object") return solText(BigInt(amount.lamports));
  return amount === "stake" ? "the stake" : `${amount}%`;
}

export function describeSale({ symbol, wallet }: Target, amount: SellSize): string {
  return `${saleText(amount)} of ${plain(symbol)} · ${nameOf(wallet)}`;
}

export function buy(target: Target, isBigBuy: boolean): void {
  placeTrade(target, { side: "buy", isBigBuy }, `Buy ${describeBuy(target, isBigBuy)}`);
}

export function sell(target: Target, amount: SellSize): void {
  placeTrade(target, { side: "sell", amount }, `Sell ${describeSale(target, amount)}`);
}

export function withdrawOffer(): void {
  clearTimeout(offerTimer);
  offer$.set(null);
  if (offerToast) toast.dismiss(offerToast);
  offerToast = undefined;
}

export const takeOffer = ({ target, terms, summary }: Offer): void => void placeTrade(target, terms, summary);

function makeOffer(offer: Offer): void {
  withdrawOffer();
  offer$.set(offer);
  offerTimer = window.setTimeout(withdrawOffer, OFFER_SHOWN_MS);
}

/** The confirmation takes a while to read, so the order is quoted afresh after it. */
export function offerOverride({ terms, ...request }: Request): void {
  if (terms.side !== "buy") return;
  const overridden = { ...terms, minOut: undefined, allowFreezable: true };
  makeOffer({ ...request, terms: overridden, command: "trade.override", label: "Buy anyway…" });
}

function showFailure(id: string, { request }: Trade, title: string, description: string, code?: string | null): void {
  const before = offer$.peek();
  if (code === "coin.freezable") offerOverride(request);
  if (code === "order.priceMoved") {
    const terms = { ...request.terms, minOut: undefined, tokensRaw: undefined };
    makeOffer({ ...request, terms, command: "trade.retry", label: "Retry" });
  }
  const offer = offer$.peek();
  if (!offer || offer === before) return toast.error(title, { id, description });
  offerToast = id;
  const binding = bindingOf(offer.command);
  toast.error(title, {
    id,
    description,
    duration: Infinity,
    action: {
      label: createElement(Fragment, null, offer.label, binding && createElement(Keys, { binding })),
      onClick: () => offer$.peek() === offer && runCommand(offer.command),
    },
    onDismiss: () => offer$.peek() === offer && withdrawOffer(),
  });
}

function showSent(id: string, trade: Trade): void {
  if (trade.sent) return;
  trade.sent = true;
  const { sent, waiting } = textsOf(trade.request);
  toast.loading(sent, { id, description: waiting });
  if (trade.request.target.wallet.paper) return;
  const description = "The order stays pending until the chain decides. There is no need to place it again.";
  trade.slowTimer = window.setTimeout(() => toast.loading("Still confirming...", { id, description }), SLOW_MS);
}

function onResponse({ tradeId: id, success, error, code }: TradeResponse): void {
  const trade = trades.get(id);
  if (!trade) return;
  if (success) return showSent(id, trade);
  forget(id);
  showFailure(id, trade, textsOf(trade.request).failed, error ?? "Trade failed", code);
}

function onOrder(order: Order): void {
  const { tradeId: id, status, error, code } = order;
  const trade = trades.get(id);
  if (!trade) return;
  if (status === "pending") return showSent(id, trade);
  if (status === "refused")
    return onResponse({ tradeId: id, success: false, error: error ?? undefined, code: code ?? undefined });
  forget(id);
  const { filled, reverted } = textsOf(trade.request);
  if (status === "filled") toast.success(filled, { id, description: describeFill(order), duration: OUTCOME_SHOWN_MS });
  else if (code === "order.priceMoved") showFailure(id, trade, reverted, error ?? "Trade failed", code);
  else toast.error(reverted, { id, description: error, duration: OUTCOME_SHOWN_MS });
}

/** An unanswered trade is never sent again, since it would be stale by the time the socket is back. */
function onDisconnected(): void {
  for (const [id, trade] of trades) {
    if (trade.sent) continue;
    trade.positionId = undefined;
    toast.info("The connection dropped", {
      id,
      description: "If the order reached the server, it will appear in Orders.",
    });
  }
  publishSelling();
}

export function followTrades(): Cancel {
  const stops = [
    connection$.onChange((state) => state === "disconnected" && onDisconnected()),
    outage$.onChange((outage) => outage && onDisconnected()),
    received.listen((message) => {
      if (message.type === "trade_response") onResponse(message.data);
      if (message.type === "order_update") onOrder(message.data);
      if (message.type === "recent_orders") message.data.forEach(onOrder);
    }),
  ];
  return () => stops.forEach((stop) => stop());
}
