import { LRUCache } from "lru-cache";
import type { Clock } from "../../../../protocol/base/clock";
import { Refusal } from "../../../../protocol/base/errors";
import type { Address } from "../../../../protocol/solana/address";
import { lamports, larger, lessSlippage, bps, NO_LAMPORTS, sum, WHOLE_BPS } from "../../../../protocol/solana/money";
import { networkFee } from "../../../chain/encoding/template";
import type { Rent } from "../../../chain/rent";
import type { Rpc } from "../../../chain/rpc";
import type { Mint } from "../../../chain/tokens";
import { type LandingChoice, mostOf } from "../../../execution/landing";
import type { ArmedSwap, SwapTerms } from "../../../execution/swap";
import type { FallbackPrices } from "../../../market/prices/fallback-prices";
import type { Build, Jupiter } from "../../../venues/jupiter/client";
import { loadTables } from "../../../venues/jupiter/lookup-tables";
import { planOf } from "../../../venues/jupiter/plan";
import { polledPool } from "../../../venues/jupiter/polled-pool";
import { unsafe } from "../../../venues/jupiter/unsafe";
import { payablePart } from "../../../venues/sale-cap";
import type { Pool, SwapRequest } from "../../../venues/venue";
import type { TradingWallet } from "../../../wallets/wallets";
import type { SwapIntent } from "../../intent";
import { requirePayable } from "../../partial-sale";
import { type Ready, saleAmount, termsOf, type TermsParts } from "../../swap-terms";
import type { PreparedSwap, Router, SwapRoute } from "../router";
import type { SwapTemplates } from "../swap-templates";
import { audit } from "./audit";
import { simulate } from "./simulation";
import { poolFor } from "../../../wallets/balances";

interface Parts extends TermsParts {
  /** Takes every coin that one of our own venues trades for SOL. */
  preferred: Router;
  jupiter: Jupiter;
  prices: FallbackPrices;
  swapTemplates: SwapTemplates;
  rpc: Rpc;
  rent: Rent;
  clock: Clock;
}

interface BuiltSwap {
  ready: Ready;
  terms: SwapTerms;
  /** The sizes of all the accounts that the swap is allowed to open. */
  mostOpened: number[];
  /** False once another order has changed what this one should sell. */
  stillFits(): boolean;
}

interface Quoted {
  /** More than the request sells, if the pool cannot pay for all of it. */
  wanted: bigint;
  request: SwapRequest;
  build: Build;
  pool: Pool;
}

const PACKET_BYTES = 1_232;
const SIGNATURE_BYTES = 65;
const UNITS = { usual: 400_000, most: 1_390_000, headroom: 1.3, spare: 30_000 };
/** A venue on the route may open a record or two of its own for the trader. */
const VENUE_RECORD_BYTES = 512;
const STAKE_QUOTES = 4;
/** The rate changes from one quote to the next, so a stake is sized at a little under the last one. */
const STAKE_MARGIN = bps(30);
const STAKE_EXCESS = bps(200);
const TRIGGER_PAUSE_MS = 5_000;

function poolOf({ side, mint, amountIn }: SwapRequest, { outAmount, priceImpactPct: impact }: Build): Pool {
  const given = Number(amountIn);
  const got = Number(outAmount);
  const spot = side === "buy" ? given / got / (1 + impact) : got / given / (1 - impact);
  return polledPool(mint, spot, (_, amount) => (outAmount * amount) / amountIn);
}

/** Each kind of sale is paused apart, so that a refused take-profit cannot delay a stop or a panic. */
function triggerOf(intent: SwapIntent): string {
  const shares =
    intent.side === "sell" && intent.size !== "stake" && "ofBought" in intent.size ? intent.size.ofBought : [];
  return [intent.walletId, intent.mint, intent.side, intent.origin, ...shares].join();
}

/** Finds the sale that returns the stake, by quoting again and again. `sizing` is the last rate used. */
async function quoteStake(
  ask: (amountIn: bigint) => Promise<Quoted>,
  sizeAt: (pool: Pool) => bigint,
  whole: bigint,
): Promise<Quoted & { sizing: Pool }> {
  let quoted = await ask(whole);
  for (let quotes = 1; quotes < STAKE_QUOTES; quotes++) {
    const { pool } = quoted;
    const sizing = polledPool(pool.address, pool.price, (side, tokens) =>
      lessSlippage(pool.quote(side, tokens).amountOut, STAKE_MARGIN),
    );
    quoted = await ask(sizeAt(sizing));
    const needed = sizeAt(quoted.pool);
    const { amountIn } = quoted.request;
    if (needed <= amountIn && needed >= lessSlippage(amountIn, STAKE_EXCESS)) return { ...quoted, sizing };
  }
  throw new Refusal("order.priceMoved", "The price moved while the stake was being sized.");
}

/** Routes the coins that our own venues cannot. It gets each swap from Jupiter, and simulates it before it is signed. */
export class JupiterRouter implements Router {
  private readonly pauses = new LRUCache<string, { until: number; refusal: Refusal; subject?: string }>({
    max: 1_000,
  });

  constructor(private readonly parts: Parts) {}

  async arm(wallet: TradingWallet, mint: Address, landing: LandingChoice): Promise<boolean> {
    const { prices, preferred } = this.parts;
    return (await prices.unrouted(mint)) ? false : preferred.arm(wallet, mint, landing);
  }

  async route(intent: SwapIntent, wallet: TradingWallet): Promise<SwapRoute> {
    const mint = await this.parts.prices.unrouted(intent.mint);
    if (!mint) return this.parts.preferred.route(intent, wallet);
    return {
      preview: async () => {
        const built = await this.quote(intent, wallet, mint, true);
        return { ...built.ready, quote: () => built.terms, verify: () => this.verify(built) };
      },
      prepare: (precheck) =>
        this.paced(intent, async (): Promise<PreparedSwap> => {
          const built = await this.quote(intent, wallet, mint);
          const quoted = { ...built.ready, quote: () => built.terms };
          await precheck(quoted);
          const swap = await this.verify(built);
          return async (use) => (built.stillFits() ? use({ ...quoted, swap }) : null);
        }),
    };
  }

  /** Pauses a trigger after a refusal. It would otherwise ask every second, and use up Jupiter's rate limit. */
  async paced<Result>(intent: SwapIntent, work: () => Promise<Result>): Promise<Result> {
    if (intent.origin === "manual" || intent.origin === "apiKey") return work();
    const { clock } = this.parts;
    const name = triggerOf(intent);
    const pause = this.pauses.get(name);
    const subject = intent.automation?.subject;
    if (pause && clock.monotonic() < pause.until) {
      // Only the same order gets the same refusal. One such as too little SOL would end a different order for good.
      if (pause.subject === subject) throw pause.refusal;
      throw new Refusal(
        "chain.unavailable",
        "Another order for this coin was just refused, so this one waits a moment.",
      );
    }
    try {
      return await work();
    } catch (refusal) {
      if (refusal instanceof Refusal)
        this.pauses.set(name, { until: clock.monotonic() + TRIGGER_PAUSE_MS, refusal, subject });
      throw refusal;
    }
  }

  /** Quotes the order and checks the build's instructions. It must pass `verify` before it is signed. */
  private async quote(intent: SwapIntent, wallet: TradingWallet, mint: Mint, previewing = false): Promise<BuiltSwap> {
    const { jupiter, prices, positionStore, execution, rpc } = this.parts;
    const funds = execution.balancesOf(wallet);
    const unasked = intent.origin === "panic" && !positionStore.get(wallet.id, mint.address).position?.bought;
    const purpose = previewing || unasked ? "minor" : funds.onChain ? intent.side : "paperOrder";
    // Set if the route ends on a curve or pool of ours, which may be short of real reserves.
    const listed = prices.peek(mint.address)?.pool;
    const own = listed && poolFor(funds, mint.address, listed);
    const ask = async (wanted: bigint): Promise<Quoted> => {
      const capped = own && intent.side === "sell";
      if (capped) requirePayable(own, wanted);
      const amountIn = capped ? payablePart(own, wanted) : wanted;
      if (amountIn === 0n) throw new Refusal("order.tooSmall", "That amount is too small to buy anything.");
      const request = { side: intent.side, mint: mint.address, wallet: wallet.address, amountIn };
      const build = await jupiter.build(request, purpose);
      if (build.outAmount === 0n) throw new Refusal("order.tooSmall", "Jupiter offers nothing for that amount.");
      return { wanted, request, build, pool: { ...poolOf(request, build), mayhem: own?.mayhem } };
    };
    const sizeAt = (pool: Pool): bigint => this.amountOf(intent, wallet, mint, pool);
    // Only a stake's size depends on the price.
    const unpriced = polledPool(mint.address, 0, () => 0n);
    const { wanted, request, build, pool, sizing } =
      intent.side === "sell" && intent.size === "stake"
        ? await quoteStake(
            ask,
            sizeAt,
            this.amountOf({ ...intent, size: { share: WHOLE_BPS } }, wallet, mint, unpriced),
          )
        : { ...(await ask(sizeAt(unpriced))), sizing: unpriced };

    const plan = planOf(build, request, mint);
    const kind = { wallet, pool, side: intent.side, tipped: intent.landing.tip !== undefined };
    const swap = await this.parts.swapTemplates
      .assemble(kind, plan, await loadTables(rpc, build))
      .catch((error: unknown) => {
        throw error instanceof RangeError ? unsafe("it is too large to send") : error;
      });
    const coin = { mint, launchpad: null, pool, status: "live", pricedAt: this.parts.clock.now() } as const;
    const ready = { wallet, coin, swap: { ...swap, computeUnits: UNITS.usual } };
    return {
      ready,
      mostOpened: [...plan.mostOpened, VENUE_RECORD_BYTES],
      terms: { ...termsOf(this.parts, intent, ready, request.amountIn), unsold: wanted - request.amountIn },
      stillFits: () => sizeAt(sizing) === wanted,
    };
  }

  /** Simulates the very instructions and amounts that will be signed, and measures what they need. */
  private async verify({ ready: { wallet, coin, swap }, terms, mostOpened }: BuiltSwap): Promise<ArmedSwap> {
    const { rpc, rent, execution } = this.parts;
    const { template } = swap;
    const message = template.fill({ ...terms, blockhash: Buffer.alloc(32), unitLimit: UNITS.most, amounts: terms });
    if (SIGNATURE_BYTES + message.length > PACKET_BYTES) throw unsafe("it is too large to send");
    if (!execution.balancesOf(wallet).onChain) return swap;
    const { changes, units = UNITS.most } = await simulate(rpc, message, wallet.address, template.writable());
    const mostRent = sum(await Promise.all(mostOpened.map((size) => rent.of(size))));
    const rentPaid = audit(changes, wallet.address, coin.mint, terms, mostRent);
    return {
      ...swap,
      deposits: lamports(larger<bigint>(swap.deposits, rentPaid)),
      computeUnits: Math.min(UNITS.most, Math.ceil(units * UNITS.headroom) + UNITS.spare),
    };
  }

  private amountOf(intent: SwapIntent, wallet: TradingWallet, mint: Mint, pool: Pool): bigint {
    if (intent.side === "buy") return intent.amount;
    const costs = lamports(networkFee(NO_LAMPORTS) + mostOf(intent.landing));
    return saleAmount(this.parts, intent.size, { wallet, coin: { mint, pool } }, costs);
  }
}
