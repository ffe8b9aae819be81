import { z } from "zod";
import type { Address } from "../../protocol/solana/address";
import { addressSchema, amountTextSchema } from "../../protocol/solana/schemas";
import {
  COMPUTE_BUDGET_PROGRAM,
  SYSTEM_PROGRAM,
  TOKEN_2022_PROGRAM,
  WRAPPED_SOL,
} from "../../protocol/solana/programs";
import { Draft, rentExempt } from "../chain/accounts";
import { associatedAccount, namedAddress } from "../chain/addresses";
import type { Chain } from "../chain/chain";
import { lookupTable, readLookupTable } from "../chain/lookup-tables";
import { assemble, type Instruction } from "../chain/message";
import { DrillError, drillSchemas } from "../drills";
import { DECIMALS, programOf } from "../programs/new-coin";
import { pumpLaunchpad } from "../programs/pump/launchpad";
import { ensureTokenAccount, withWrappedSol } from "../programs/token";
import { decimalsOf, mintData, tokenAccountData, tokenBalance, withLabel } from "../programs/token-layouts";
import { USDC, USDC_PER_SOL } from "../programs/usdc";
import { coinOf, isListed, poolOf, quote, reservesOf, type Swap, swapInstruction, vaultOf } from "./program";
import { isUsdcCoin, usdcRouteAccounts } from "./usdc-route";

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
const PROBE = namedAddress("quoting wallet");

interface Route {
  outAmount: bigint;
  impact: number;
  stopovers: Address[];
  table: Address;
}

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

/** Answers as Jupiter's documentation says, for made-up coins and for USDC coins. Its state is the chain's. */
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
    const coin = coinOf(swap);
    const isBuy = swap.inputMint === WRAPPED_SOL;
    const route = isBuy === (swap.outputMint === WRAPPED_SOL) ? null : (this.direct(swap) ?? this.throughUsdc(swap));
    if (!route) throw new DrillError(400, "No routes found");
    const { outAmount, table } = route;
    const opening = [...route.stopovers, ...(isBuy ? [coin] : [])].map((mint) =>
      ensureTokenAccount(taker, taker, mint, programOf(chain, mint)),
    );
    const around = withWrappedSol(taker, isBuy ? swap.amount : 0n, opening).map(toJson);
    const { addresses } = readLookupTable(table, chain.get(table)).state;
    return {
      inputMint: swap.inputMint,
      outputMint: swap.outputMint,
      inAmount: String(swap.amount),
      outAmount: String(outAmount),
      otherAmountThreshold: String((outAmount * BigInt(10_000 - slippageBps)) / 10_000n),
      priceImpactPct: String(route.impact),
      computeBudgetInstructions: [toJson(UNIT_PRICE)],
      setupInstructions: around.slice(0, -1),
      swapInstruction: toJson(swapInstruction(chain, swap, taker, outAmount, slippageBps)),
      cleanupInstruction: around.at(-1),
      otherInstructions: [],
      addressesByLookupTableAddress: { [table]: addresses.map(String) },
    };
  }

  prices(query: unknown): object {
    const priced = pricesSchema.parse(query).ids.flatMap((mint) => {
      const usdPrice = this.usdPriceOf(mint);
      return usdPrice ? [[mint, { usdPrice, decimals: decimalsOf(this.chain, mint) }] as const] : [];
    });
    return Object.fromEntries(priced);
  }

  private usdPriceOf(mint: Address): number | null {
    const { chain } = this;
    if (mint === WRAPPED_SOL) return USDC_PER_SOL;
    if (mint === USDC) return 1;
    const inUsd = (lamportsPerUnit: number): number => lamportsPerUnit * 10 ** (DECIMALS - 9) * USDC_PER_SOL;
    const [tokens, lamports] = reservesOf(chain, { inputMint: mint, outputMint: WRAPPED_SOL });
    if (tokens > 0n) return inUsd(Number(lamports) / Number(tokens));
    return isUsdcCoin(chain, mint) ? inUsd(pumpLaunchpad.state(chain, mint).price) : null;
  }

  private direct(swap: Swap): Route | null {
    if (!isListed(this.chain, coinOf(swap))) return null;
    const [reserveIn] = reservesOf(this.chain, swap);
    const impact = Number(swap.amount) / Number(reserveIn + swap.amount);
    return { outAmount: quote(this.chain, swap), impact, stopovers: [], table: tableOf(coinOf(swap)) };
  }

  /** Quotes by running the swap for a wallet that has all it needs. */
  private throughUsdc(swap: Swap): Route | null {
    const { chain } = this;
    const mint = coinOf(swap);
    if (!isUsdcCoin(chain, mint)) return null;
    const accountOf = (held: Address): Address => associatedAccount(PROBE, held, programOf(chain, held));
    const funded = new Draft(chain);
    funded.set(PROBE, { lamports: OPENING.lamports, owner: SYSTEM_PROGRAM, data: Buffer.alloc(0) });
    for (const held of [WRAPPED_SOL, USDC, mint]) {
      const amount = held === swap.inputMint ? swap.amount : 0n;
      const account = rentExempt(programOf(chain, held), tokenAccountData(programOf(chain, held), held, PROBE, amount));
      funded.set(accountOf(held), { ...account, lamports: account.lamports + amount });
    }
    const { fault, draft } = chain.simulate(
      assemble(PROBE, [swapInstruction(chain, swap, PROBE, 0n, 0)], "", String),
      funded,
    );
    if (fault) return null;

    const before = pumpLaunchpad.state(chain, mint);
    const after = pumpLaunchpad.state(draft, mint);
    const table = namedAddress(`lookup table of ${mint} ${before.stage}`);
    const shared = usdcRouteAccounts(chain, mint, PROBE, true).map(({ address }) => address);
    if (!chain.get(table)) chain.put(table, lookupTable([...new Set(shared)]));
    const impact = 1 - Math.sqrt(Math.min(after.price / before.price, before.price / after.price));
    return { outAmount: tokenBalance(draft, accountOf(swap.outputMint)), impact, stopovers: [USDC], table };
  }

  private setReserves(coin: Address, tokens: bigint, lamports: bigint): { mint: Address } {
    const { chain } = this;
    for (const [mint, amount] of [[coin, tokens] as const, [WRAPPED_SOL, lamports] as const]) {
      const program = programOf(chain, mint);
      const vault = vaultOf(chain, coin, mint);
      chain.put(vault, rentExempt(program, tokenAccountData(program, mint, poolOf(coin), amount)));
      if (mint === WRAPPED_SOL) chain.fund(vault, amount);
    }
    chain.produceBlock();
    return { mint: coin };
  }
}
