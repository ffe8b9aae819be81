import { Refusal } from "../../../protocol/base/errors";
import type { VenueId } from "../../../protocol/market/coin";
import { rawTokens, WHOLE_BPS } from "../../../protocol/solana/money";
import { endingOfLevel } from "../../../protocol/trading/journal-terms";
import { withAttempt } from "../../automation/attempts";
import { orderIn } from "../../automation/decision";
import { decideExits, type ExitEvent } from "../../automation/exits/decide-exits";
import type { ExitFacts, ExitSale } from "../../automation/exits/due-sale";
import { type ExitState, newExitState } from "../../automation/exits/exit-state";
import { exitSwap } from "../../automation/exits/exit-swap";
import { RECHECK_MS } from "../../automation/exits/retries";
import { PaperAccount, type SentOrder, type TradeTerms } from "./paper-account";
import type { Tape } from "./tape";

export type Played = { account: PaperAccount; landedMs: number } & (
  | { type: "traded"; ending: string; metGap: boolean; realised: bigint; closedMs: number }
  /** `wasSent` is false for a buy that was refused, which a rule may try again on another post. */
  | { type: "missed"; reason: string; wasSent: boolean }
);

const UNPRICED = {
  gap: "No price of the coin was recorded at that moment.",
  migrating: "The coin was moving from its curve to a pool.",
  unsupported:
    "The coin is quoted in another asset than SOL, or trades on no built-in venue, so its prices are not recorded.",
};
const CUT_SHORT = "The recording ends before the buy would have landed.";
const CLOSING: ExitSale = { origin: "panic", levels: [], size: { share: WHOLE_BPS }, reason: "" };

/** Rethrows anything else, since that means that the recording is damaged. */
function refusalIn(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  throw error;
}

/** Holds a position along its tape. It stands in for the runner: it keeps the time, and `decideExits` decides. */
class Holder {
  metGap = false;
  private state: ExitState;
  private wakeMs = Infinity;
  private settledMs = -Infinity;
  private creatorSales: number;
  private readonly boughtMs: number;

  constructor(
    private readonly tape: Tape,
    private readonly account: PaperAccount,
    private readonly terms: TradeTerms,
  ) {
    this.state = newExitState({ source: "levels", strategyId: null, levels: terms.levels });
    this.boughtMs = tape.nowMs;
    this.creatorSales = tape.scene.creatorSales;
    // The tape has no slots, so the buy counts as slot 0 and any later sale by the creator as slot 1.
    this.tell({ type: "creatorWatchChecked", hasBought: true, slot: 0 });
  }

  /** Returns the exit that ended the position, or undefined if the tape ended first. */
  hold(): string | undefined {
    const { tape, account } = this;
    do {
      const sale = this.tick();
      if (sale === "cut short") return undefined;
      if (sale && !account.book.position) return endingOfLevel(sale.levels[0]?.id ?? "");
      if (sale) this.wakeMs = tape.nowMs;
    } while (this.advance(this.wakeMs));
    return undefined;
  }

  /** Sells what is left at the last recorded state, with no delay. False if that cannot be done. */
  close(): boolean {
    const { tape, account } = this;
    tape.playTo(tape.endMs);
    // The last state of a pool that has since been emptied is from before the rug.
    if (tape.scene.status === "migrating" || tape.scene.status === "unsupported") return false;
    const order = this.send(CLOSING, "live");
    return order !== undefined && account.land(order, "live").status === "filled" && !account.book.position;
  }

  /** Moves on to the next scene, or to `untilMs` if that is sooner. False at the end of the tape. */
  private advance(untilMs: number): boolean {
    const { tape } = this;
    if (Math.min(tape.nextMs, untilMs) > tape.endMs) return false;
    if (tape.nextMs <= untilMs) tape.step();
    else tape.playTo(untilMs);
    const { status, creatorSales } = tape.scene;
    this.metGap ||= status === "gap" || status === "unsupported";
    if (creatorSales > this.creatorSales) this.tell({ type: "creatorSold", slot: 1 });
    this.creatorSales = creatorSales;
    return true;
  }

  private tell(event: ExitEvent): void {
    this.state = decideExits(this.state, event).state;
  }

  /** Returns the sale that it made or tried, once that has landed. */
  private tick(): ExitSale | "cut short" | undefined {
    const { tape, account } = this;
    const { nowMs, scene } = tape;
    const facts: ExitFacts = {
      position: account.book.position,
      heldMs: nowMs - this.boughtMs,
      haltedAt: null,
      pool: tape.pool,
      marketCapPerPrice: tape.marketCapPerPrice,
      isPriceCurrent: scene.status === "live",
      isPostDeleted: scene.isPostDeleted,
      ownTrade: null,
      nowMs,
    };
    const decision = decideExits(this.state, { type: "tick", facts });
    this.state = decision.state;
    this.wakeMs = Infinity;
    for (const intent of decision.intents)
      if (intent.type === "wake") this.wakeMs = Math.min(this.wakeMs, nowMs + intent.inMs);
    const intent = orderIn(decision);
    if (!intent) return undefined;

    const allowedMs = this.settledMs + (intent.pauseAfterFailureMs ?? 0);
    const order = allowedMs <= nowMs ? this.send(intent.order) : undefined;
    if (order) return this.carry(intent.order, order) ? intent.order : "cut short";
    this.wakeMs = Math.min(this.wakeMs, allowedMs > nowMs ? allowedMs : nowMs + RECHECK_MS);
    return undefined;
  }

  private send(sale: ExitSale, status = this.tape.scene.status): SentOrder | undefined {
    const { pool } = this.tape;
    const { position } = this.account.book;
    if (!pool || !position || status !== "live") return undefined;
    try {
      const swap = exitSwap(this.state, sale, { position, coin: { status, pool }, settings: this.terms.settings });
      return this.account.send(swap, pool);
    } catch (error) {
      refusalIn(error);
      return undefined;
    }
  }

  /** Waits out the delay and lands the sale. False if the tape ends first. */
  private carry({ levels }: ExitSale, order: SentOrder): boolean {
    const { tape, account } = this;
    const number = this.state.attempts.length;
    const tradeId = String(number);
    const held = account.book.position?.bought ?? 0n;
    this.tell({ type: "saleSent", tradeId, sold: order.amountIn, held, pool: tape.pool });
    const landsMs = tape.nowMs + this.terms.delayMs;
    while (tape.nowMs < landsMs || tape.nextMs === landsMs) if (!this.advance(landsMs)) return false;

    const { status, error, code } = account.land(order);
    const attempt = {
      number,
      status,
      error,
      code,
      plan: levels,
      unsold: rawTokens(order.unsold),
      settledAt: account.now,
    };
    this.state = { ...this.state, attempts: withAttempt(this.state.attempts, attempt) };
    this.settledMs = landsMs;
    this.tell({ type: "saleSettled", tradeId, filled: status === "filled" });
    return true;
  }
}

/** Buys at a moment on the tape, and follows the position until its exits end it or the tape does. */
export function playTrade(
  tape: Tape,
  { postedAt, decidedMs }: { postedAt: number; decidedMs: number },
  terms: TradeTerms,
  knownTo: Set<VenueId>,
): Played {
  const { amount, slippage, landing, delayMs, buyStaleMs } = terms;
  const account = new PaperAccount(tape, terms, postedAt, knownTo);
  const missed = (reason: string, wasSent = false): Played => ({
    type: "missed",
    reason,
    wasSent,
    account,
    landedMs: tape.nowMs,
  });
  tape.cue(decidedMs);
  while (tape.scene.status !== "live" && tape.nextMs <= Math.min(decidedMs + buyStaleMs, tape.endMs)) tape.step();
  const { pool, scene } = tape;
  if (scene.status !== "live") return missed(UNPRICED[scene.status]);
  if (!pool || decidedMs > tape.endMs) return missed(UNPRICED.gap);
  // A rule may choose a coin before its mint has been read. It checks again before it signs.
  if (scene.market?.venue.danger) return missed(scene.market.venue.danger);

  let order: SentOrder;
  try {
    order = account.send({ origin: "rule", side: "buy", amount, slippage, landing }, pool);
  } catch (error) {
    return missed(refusalIn(error).message);
  }
  const landedMs = Math.max(tape.nowMs, decidedMs + delayMs);
  if (landedMs > tape.endMs) return missed(CUT_SHORT);
  tape.playTo(landedMs);
  const { status, error } = account.land(order);
  if (status !== "filled")
    return missed(tape.scene.status === "gap" ? UNPRICED.gap : `The buy failed. ${error ?? ""}`, true);

  const holder = new Holder(tape, account, terms);
  const ending = holder.hold() ?? (holder.close() ? "open" : "unsellable");
  const { realised, position } = account.book;
  const outcome = { ending, metGap: holder.metGap, realised: realised - (position?.cost ?? 0n), closedMs: tape.nowMs };
  return { type: "traded", account, landedMs, ...outcome };
}
