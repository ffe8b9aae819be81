import { z } from "zod";
import { Refusal } from "../../../protocol/base/errors";
import type { Address } from "../../../protocol/solana/address";
import { SOL_DECIMALS } from "../../../protocol/solana/money";
import { addressSchema, amountTextSchema } from "../../../protocol/solana/schemas";
import { WRAPPED_SOL } from "../../../protocol/solana/programs";
import type { Mint } from "../../chain/tokens";
import type { SwapRequest } from "../venue";
import type { Allowance, Purpose } from "./allowance";
import type { JupiterTransport } from "./transport";

const instructionSchema = z.object({
  programId: addressSchema,
  accounts: z.array(z.object({ pubkey: addressSchema, isSigner: z.boolean(), isWritable: z.boolean() })).max(160),
  data: z.base64().transform((text) => Buffer.from(text, "base64")),
});
export type BuiltInstruction = z.infer<typeof instructionSchema>;

const instructionsSchema = z.array(instructionSchema).max(16).default([]);
const buildSchema = z.object({
  outAmount: amountTextSchema.transform(BigInt),
  /** A fraction, despite its name. */
  priceImpactPct: z.coerce.number().min(0).lt(1).catch(0),
  computeBudgetInstructions: instructionsSchema,
  setupInstructions: instructionsSchema,
  swapInstruction: instructionSchema,
  cleanupInstruction: instructionSchema.nullish(),
  otherInstructions: instructionsSchema,
  addressesByLookupTableAddress: z.record(addressSchema, z.unknown()).nullish(),
});
export type Build = z.infer<typeof buildSchema>;

/** A tokenised stock's `usdPrice` is for the scaled amount that wallets show. Pools count the raw amount. */
const usdPriceSchema = z
  .object({
    usdPrice: z.number().positive(),
    scaledUiConfig: z.object({ usdPricePrescaled: z.number().positive() }).nullish(),
  })
  .transform(({ usdPrice, scaledUiConfig }) => scaledUiConfig?.usdPricePrescaled ?? usdPrice);
const pricesSchema = z.record(z.string(), usdPriceSchema.nullable().catch(null));
const errorSchema = z.object({ error: z.string() });

/** A request takes fifty, and one of them is SOL. */
export const MOST_PRICED_AT_ONCE = 49;
/** Leaves room in the transaction for a tip and the platform fee. */
const MOST_ROUTE_ACCOUNTS = 48;
/** Jupiter requires a slippage, but we replace the minimum before signing. */
const NOMINAL_SLIPPAGE_BPS = 100;

export const mintsOf = ({ side, mint }: SwapRequest): { inputMint: Address; outputMint: Address } =>
  side === "buy" ? { inputMint: WRAPPED_SOL, outputMint: mint } : { inputMint: mint, outputMint: WRAPPED_SOL };

const unavailable = (what: string): Refusal => new Refusal("chain.unavailable", `Jupiter ${what}.`);
const rateLimited = (): Refusal => unavailable("allows no more requests at the moment. Try again shortly");

/** The calls that Mintwire makes to Jupiter. None waits for the rate limit: a late order is worse than a refused one. */
export class Jupiter {
  constructor(
    private readonly transport: JupiterTransport,
    readonly allowance: Allowance,
  ) {}

  build(request: SwapRequest, purpose: Purpose): Promise<Build> {
    return this.ask(purpose, "/swap/v2/build", buildSchema, {
      ...mintsOf(request),
      amount: request.amountIn.toString(),
      taker: request.wallet,
      slippageBps: String(NOMINAL_SLIPPAGE_BPS),
      maxAccounts: String(MOST_ROUTE_ACCOUNTS),
    });
  }

  /** In lamports for a raw unit. A mint that Jupiter does not price is left out. */
  async prices(mints: Mint[], purpose: Purpose = "prices"): Promise<Map<Address, number>> {
    const ids = [WRAPPED_SOL, ...mints.map(({ address }) => address)].join();
    const usd = await this.ask(purpose, "/price/v3", pricesSchema, { ids });
    const solUsd = usd[WRAPPED_SOL];
    if (!solUsd) throw unavailable("gave no price for SOL");
    const priced = mints.flatMap(({ address, decimals }) =>
      usd[address] ? [[address, (usd[address] / solUsd) * 10 ** (SOL_DECIMALS - decimals)] as const] : [],
    );
    return new Map(priced);
  }

  private async ask<Reply>(
    purpose: Purpose,
    path: string,
    schema: z.ZodType<Reply>,
    query: Record<string, string>,
  ): Promise<Reply> {
    if (!this.allowance.take(purpose)) throw rateLimited();
    const { status, body, resetAt } = await this.transport.get(path, query);
    if (status === 429) {
      this.allowance.pauseUntil(resetAt);
      throw rateLimited();
    }
    if (status === 400) {
      const cause = errorSchema.safeParse(body).data?.error.slice(0, 200) ?? "it gave no reason";
      throw new Refusal("coin.unsupported", `Jupiter cannot trade this coin: ${cause.replace(/\.$/, "")}.`);
    }
    if (status === 401 || status === 403)
      throw unavailable("refused this server. Its operator should check JUPITER_API_KEY");
    if (status !== 200) throw unavailable(`answered ${status}`);
    const reply = schema.safeParse(body);
    if (!reply.success) throw unavailable("gave a reply that made no sense");
    return reply.data;
  }
}
