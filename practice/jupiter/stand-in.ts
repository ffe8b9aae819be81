import { z } from "zod";
import { type Address, addressSchema } from "../../protocol/address";
import { amountTextSchema } from "../../protocol/money";
import { COMPUTE_BUDGET_PROGRAM, TOKEN_2022_PROGRAM, WRAPPED_SOL } from "../../protocol/programs";
import { rentExempt } from "../chain/accounts";
import { namedAddress } from "../chain/addresses";
import type { Chain } from "../chain/chain";
import { lookupTable, readLookupTable } from "../chain/lookup-tables";
import type { Instruction } from "../chain/message";
import { DrillError, drillSchemas } from "../drills";
import { DECIMALS, programOf } from "../programs/new-coin";
import { ensureTokenAccount, withWrappedSol } from "../programs/token";
import { mintData, tokenAccountData, withLabel } from "../programs/token-layouts";
import { coinOf, poolOf, quote, reservesOf, swapInstruction, vaultOf } from "./program";

const buildSchema = z.object({
  inputMint: addressSchema,
  outputMint: addressSchema,
  amount: amountTextSchema.transform(BigInt),
  taker: addressSchema,
  slippageBps: z.coerce.number().int().min(0).max(10_000).default(50),
});
const pricesSchema = z.object({
  ids: z
    .string()
    .transform((text) => text.split(","))
    .pipe(z.array(addressSchema).max(50)),
});

const SUPPLY = 10n ** 15n;
const OPENING = { tokens: SUPPLY / 5n, lamports: 100_000_000_000n };
const SOL_PRICE_USD = 150;
const UNIT_PRICE = { program: COMPUTE_BUDGET_PROGRAM, accounts: [], data: Buffer.of(3, 1, 0, 0, 0, 0, 0, 0, 0) };

const tableOf = (mint: Address): Address => namedAddress(`lookup table of ${mint}`);

function toJson({ program, accounts, data }: Instruction): object {
  return {
    programId: program,
    accounts: accounts.map(({ address, signer, writable }) => ({
      pubkey: address,
      isSigner: signer,
      isWritable: writable,
    })),
    data: data.toString("base64"),
  };
}

/** Answers as Jupiter's documentation says, for made-up coins that no launchpad trades. Its state is the chain's. */
export class JupiterStandIn {
  constructor(private readonly chain: Chain) {}

  launch(request: unknown): { mint: Address } {
    const { chain } = this;
    const { symbol, name = symbol } = drillSchemas.launch.parse(request);
    const mint = namedAddress(`stand-in coin ${chain.slot}`);
    const data = withLabel(mintData(SUPPLY, DECIMALS), mint, { name, symbol, uri: "" });
    chain.put(mint, rentExempt(TOKEN_2022_PROGRAM, data));
    return this.list(mint);
  }

  /** Opens a pool for a coin that exists. */
  list(mint: Address): { mint: Address } {
    const { chain } = this;
    const vaults = [mint, WRAPPED_SOL].map((held) => vaultOf(chain, mint, held));
    chain.put(tableOf(mint), lookupTable([mint, WRAPPED_SOL, poolOf(mint), ...vaults]));
    return this.setReserves(mint, OPENING.tokens, OPENING.lamports);
  }

  move(request: unknown): { mint: Address } {
    const { mint, percent } = drillSchemas.move.parse(request);
    const [tokens, lamports] = reservesOf(this.chain, { inputMint: mint, outputMint: WRAPPED_SOL });
    if (tokens === 0n) throw new DrillError(404, `The stand-in for Jupiter has no coin with the mint ${mint}.`);
    const moved = Math.round(Number(lamports) * (1 + percent / 100));
    if (moved < 1 || moved > Number.MAX_SAFE_INTEGER)
      throw new DrillError(409, `The price cannot move by ${percent}%.`);
    return this.setReserves(mint, tokens, BigInt(moved));
  }

  build(query: unknown): object {
    const { chain } = this;
    const { taker, slippageBps, ...swap } = buildSchema.parse(query);
    const [coin, isBuy] = [coinOf(swap), swap.inputMint === WRAPPED_SOL];
    const [reserveIn] = reservesOf(chain, swap);
    if (reserveIn === 0n || isBuy === (swap.outputMint === WRAPPED_SOL)) throw new DrillError(400, "No routes found");
    const outAmount = quote(chain, swap);
    const opening = isBuy ? [ensureTokenAccount(taker, taker, coin, programOf(chain, coin))] : [];
    const around = withWrappedSol(taker, isBuy ? swap.amount : 0n, opening).map(toJson);
    const { addresses } = readLookupTable(tableOf(coin), chain.get(tableOf(coin))).state;
    return {
      inputMint: swap.inputMint,
      outputMint: swap.outputMint,
      inAmount: String(swap.amount),
      outAmount: String(outAmount),
      otherAmountThreshold: String((outAmount * BigInt(10_000 - slippageBps)) / 10_000n),
      priceImpactPct: String(Number(swap.amount) / Number(reserveIn + swap.amount)),
      computeBudgetInstructions: [toJson(UNIT_PRICE)],
      setupInstructions: around.slice(0, -1),
      swapInstruction: toJson(swapInstruction(chain, swap, taker, slippageBps)),
      cleanupInstruction: around.at(-1),
      otherInstructions: [],
      addressesByLookupTableAddress: { [tableOf(coin)]: addresses.map(String) },
    };
  }

  prices(query: unknown): object {
    const priced = pricesSchema.parse(query).ids.flatMap((mint) => {
      if (mint === WRAPPED_SOL) return [[mint, { usdPrice: SOL_PRICE_USD }] as const];
      const [tokens, lamports] = reservesOf(this.chain, { inputMint: mint, outputMint: WRAPPED_SOL });
      const usdPrice = (Number(lamports) / Number(tokens)) * 10 ** (DECIMALS - 9) * SOL_PRICE_USD;
      return tokens === 0n ? [] : [[mint, { usdPrice }] as const];
    });
    return Object.fromEntries(priced);
  }

  private setReserves(coin: Address, tokens: bigint, lamports: bigint): { mint: Address } {
    const { chain } = this;
    for (const [mint, amount] of [[coin, tokens] as const, [WRAPPED_SOL, lamports] as const]) {
      const [program, vault] = [programOf(chain, mint), vaultOf(chain, coin, mint)];
      chain.put(vault, rentExempt(program, tokenAccountData(program, mint, poolOf(coin), amount)));
      if (mint === WRAPPED_SOL) chain.fund(vault, amount);
    }
    chain.produceBlock();
    return { mint: coin };
  }
}
