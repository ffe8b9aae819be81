import type { Settings } from "../../../protocol/accounts/settings";
import type { VenueId } from "../../../protocol/market/coin";
import { type Bps, type Lamports, lamports, NO_LAMPORTS, NO_TOKENS } from "../../../protocol/solana/money";
import type { TripChart } from "../../../protocol/trading/journal";
import type { Level } from "../../../protocol/trading/strategy";
import type { Swap } from "../../automation/kind";
import { isBundle, type LandingChoice, priceLanding, withSender } from "../../execution/landing";
import {
  arrivalAt,
  type PaperOrder,
  type PaperOutcome,
  paperFill,
  toPaperOrder,
} from "../../execution/paper/paper-fill";
import { platformFeeOn } from "../../execution/platform-fees";
import { tokensToSell } from "../../orders/sizing";
import { quoteTerms } from "../../orders/swap-terms";
import { applyFill, type Book, emptyBook } from "../../positions/ledger";
import { isoTime } from "../../store/database";
import { withFeeCap } from "../../venues/fee-cap";
import type { Pool } from "../../venues/venue";
import { poolFor } from "../../wallets/balances";
import type { Tape } from "./tape";

/** How each entry is traded. It is plain data, since a replay runs in another process. */
export interface TradeTerms {
  amount: Lamports;
  slippage: Bps;
  landing: LandingChoice;
  levels: Level[];
  settings: Settings;
  delayMs: number;
  buyStaleMs: number;
  mostFeeBps: number;
  senderTip?: Lamports;
  platformFeeRate?: Bps;
}

/** An order that has been quoted, and has not landed yet. */
export interface SentOrder extends PaperOrder {
  venue: VenueId;
  unsold: bigint;
}

/** A replay asks what the rule would have made, and not what the wallet could afford. */
const PLENTY = lamports(10n ** 15n);
/** What others bid is not recorded, so an automatic fee is charged at its cap. */
const DEAREST = { priorityFee: () => PLENTY, tip: () => PLENTY };

/** One replayed position's orders. They get a live order's figures, a paper order's fills and the ledger's sums. */
export class PaperAccount {
  book: Book;
  invested = 0n;
  fees = 0n;
  readonly fills: (TripChart["fills"][number] & { tokens: bigint })[] = [];

  constructor(
    private readonly tape: Tape,
    private readonly terms: TradeTerms,
    private readonly postedAt: number,
    /** The venues where the wallet has already paid for its trader's record. */
    private readonly knownTo: Set<VenueId>,
  ) {
    this.book = emptyBook("replay", tape.mint);
  }

  get now(): string {
    return isoTime(this.postedAt + this.tape.nowMs);
  }

  /** Throws a refusal, as placing the order would. */
  send(swap: Swap, pool: Pool): SentOrder {
    const { senderTip, platformFeeRate, mostFeeBps } = this.terms;
    const { position } = this.book;
    const landing = withSender(swap.landing, senderTip === undefined ? undefined : { tip: senderTip });
    const terms = quoteTerms(
      { ...swap, landing },
      {
        pool: withFeeCap(this.asMet(pool), mostFeeBps),
        bids: priceLanding(landing, DEAREST, 0),
        spare: PLENTY,
        amountFor: (costs) =>
          swap.side === "buy" ? swap.amount : position ? tokensToSell(swap.size, position, NO_TOKENS, pool, costs) : 0n,
        platformFeeOn: (amount) => platformFeeOn(amount, platformFeeRate),
      },
    );
    return { ...toPaperOrder(terms, isBundle(landing, swap.side)), venue: pool.venue, unsold: terms.unsold ?? 0n };
  }

  /** Fills the order against the tape's present state. */
  land(order: SentOrder, status = this.tape.scene.status): PaperOutcome["outcome"] {
    const { tape, terms } = this;
    const { position } = this.book;
    const pool = tape.pool && withFeeCap(this.asMet(tape.pool), terms.mostFeeBps);
    const { accountRent, recordRent } = tape.rents;
    const { outcome, fill } = paperFill(order, arrivalAt({ status, pool }, order.venue, order), {
      position,
      accountRent,
      recordRent: this.knownTo.has(order.venue) ? NO_LAMPORTS : recordRent,
    });
    if (!fill) return outcome;
    this.book = applyFill(this.book, { ...fill, signature: null, at: this.now });
    this.fees += fill.venueFee + fill.networkFee + fill.otherCost;
    if (fill.kind === "fee") return outcome;
    const { side } = order;
    this.fills.push({
      side,
      at: this.now,
      marketCapUsd: tape.marketCapUsd,
      swapLamports: String(fill.swap),
      tokens: fill.tokens,
    });
    if (side === "buy") this.knownTo.add(order.venue);
    this.invested = this.book.position?.invested ?? this.invested;
    return outcome;
  }

  private asMet(pool: Pool): Pool {
    return poolFor({ unpaidSales: () => this.book.position?.soldTokens ?? 0n }, this.tape.mint, pool);
  }
}
