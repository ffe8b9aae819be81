import type { Address } from "../../../protocol/solana/address";
import { larger, sum } from "../../../protocol/solana/money";
import {
  ASSOCIATED_TOKEN_PROGRAM,
  NO_ADDRESS,
  SYSTEM_PROGRAM,
  TOKEN_PROGRAM,
  WRAPPED_SOL,
} from "../../../protocol/solana/programs";
import type { Side } from "../../../protocol/trading/order";
import { derive, keyOf } from "../../chain/encoding/addresses";
import { BLANK } from "../../chain/encoding/template";
import { accountAt } from "../../chain/snapshot";
import type { Accounts } from "../../chain/subscriptions/account-watcher";
import { type Mint, readTokenAccount, TOKEN_ACCOUNT_BYTES } from "../../chain/tokens";
import { readonly, writable } from "../instructions";
import { swapOut, toBn } from "../maths";
import {
  accumulatorOf,
  asPerson,
  FEE_PROGRAM,
  feeConfigOf,
  launchMarkerOf,
  VOLUME_ACCUMULATOR_BYTES,
} from "../pump/accounts";
import {
  addressesOf,
  type FeeSettings,
  feesOn,
  netOfFees,
  ratesAt,
  recipientsFor,
  STANDARD_SUPPLY,
  tiersOf,
} from "../pump/fees";
import { forSdk, pumpSwapSdk } from "../pump/sdk";
import { mostPayable } from "../sale-cap";
import { holdingOf, planPoolSwap, wrappedSolOf } from "../token-instructions";
import type { Pool, Quote, SwapPlan, Venue } from "../venue";
import { canonicalPoolOf, type PoolAccount, PUMPSWAP_PROGRAM, readPool } from "./accounts";

const COMPUTE_UNITS = { buy: 220_000, sell: 180_000 };

export interface PoolState extends PoolAccount {
  tokens: bigint;
  /** The vault's balance with the virtual reserves. */
  quote: bigint;
}

function readSettings([globalAccount, feeConfig]: Accounts): FeeSettings {
  const { PUMP_AMM_SDK } = pumpSwapSdk();
  const global = PUMP_AMM_SDK.decodeGlobalConfig(forSdk(globalAccount));
  return {
    ...tiersOf(PUMP_AMM_SDK.decodeFeeConfig(forSdk(feeConfig))),
    creatorMaySetFee: global.creatorFeeConfigurable,
    recipients: addressesOf(global.protocolFeeRecipients),
    mayhemRecipients: addressesOf([global.reservedFeeRecipient, ...global.reservedFeeRecipients]),
    buybackRecipients: addressesOf(global.buybackFeeRecipients),
  };
}

function ratesOf(settings: FeeSettings, pool: PoolState, supply: bigint): bigint[] {
  const marketCap = (pool.quote * (pool.mayhem ? STANDARD_SUPPLY : supply)) / pool.tokens;
  const { lp, protocol, creator } = ratesAt(settings, marketCap, pool);
  return [lp, protocol, creator];
}

function quotePool(rates: bigint[], pool: Pick<PoolState, "tokens" | "quote">, side: Side, amountIn: bigint): Quote {
  if (side === "buy") {
    const net = larger(0n, netOfFees(amountIn, rates));
    return { amountOut: swapOut(net - 1n, pool.quote, pool.tokens), feeLamports: feesOn(net, rates) };
  }
  const gross = swapOut(amountIn, pool.tokens, pool.quote);
  const feeLamports = feesOn(gross, rates);
  return { amountOut: larger(0n, gross - feeLamports), feeLamports };
}

async function plan(
  settings: FeeSettings,
  pool: PoolState,
  mint: Mint,
  side: Side,
  wallet: Address,
): Promise<SwapPlan> {
  const sdk = pumpSwapSdk();
  const { methods } = sdk.OFFLINE_PUMP_AMM_PROGRAM;
  const recipients = recipientsFor(settings, mint.address, pool.mayhem);
  const accumulator = accumulatorOf(PUMPSWAP_PROGRAM, wallet);
  const creatorVault = sdk.coinCreatorVaultAuthorityPda(keyOf(pool.creator)).toBase58();
  const common = {
    user: wallet,
    systemProgram: SYSTEM_PROGRAM,
    eventAuthority: sdk.PUMP_AMM_EVENT_AUTHORITY_PDA,
    program: PUMPSWAP_PROGRAM,
  };
  const accounts = {
    ...common,
    pool: canonicalPoolOf(mint.address),
    globalConfig: sdk.GLOBAL_CONFIG_PDA,
    baseMint: mint.address,
    quoteMint: WRAPPED_SOL,
    userBaseTokenAccount: holdingOf(wallet, mint),
    userQuoteTokenAccount: wrappedSolOf(wallet),
    poolBaseTokenAccount: pool.baseVault,
    poolQuoteTokenAccount: pool.quoteVault,
    protocolFeeRecipient: recipients.fee,
    protocolFeeRecipientTokenAccount: wrappedSolOf(recipients.fee),
    baseTokenProgram: mint.program,
    quoteTokenProgram: TOKEN_PROGRAM,
    associatedTokenProgram: ASSOCIATED_TOKEN_PROGRAM,
    coinCreatorVaultAta: wrappedSolOf(creatorVault),
    coinCreatorVaultAuthority: creatorVault,
    feeConfig: sdk.PUMP_AMM_FEE_CONFIG_PDA,
    feeProgram: FEE_PROGRAM,
  };
  const cashback = [wrappedSolOf(accumulator), ...(side === "sell" ? [accumulator] : [])];
  const remaining = [
    ...(pool.cashback ? cashback.map(writable) : []),
    ...(pool.creator === NO_ADDRESS ? [] : [readonly(sdk.poolV2Pda(keyOf(mint.address)).toBase58())]),
    readonly(recipients.buyback),
    writable(wrappedSolOf(recipients.buyback)),
  ];
  const amounts = [toBn(BLANK.amountIn), toBn(BLANK.minOut)] as const;
  const volume = { globalVolumeAccumulator: sdk.GLOBAL_VOLUME_ACCUMULATOR_PDA, userVolumeAccumulator: accumulator };
  const method =
    side === "buy"
      ? methods.buyExactQuoteIn(...amounts, { 0: true }).accountsStrict({ ...accounts, ...volume })
      : methods.sell(...amounts).accountsStrict(accounts);
  const swap = await method.remainingAccounts(remaining).instruction();
  const lengthen = methods.extendAccount().accountsStrict({ ...common, account: accounts.pool });

  const creatorVaultBytes = TOKEN_ACCOUNT_BYTES;
  const planned = planPoolSwap(side, wallet, mint, swap, COMPUTE_UNITS[side], [
    VOLUME_ACCUMULATOR_BYTES,
    creatorVaultBytes,
  ]);
  if (pool.outdated) planned.instructions.unshift(await lengthen.instruction());
  return planned;
}

export const pumpSwapRoute: Venue["route"] = ({ rpc, watcher }) => {
  const settingsAccounts = [derive(PUMPSWAP_PROGRAM, Buffer.from("global_config")), feeConfigOf(PUMPSWAP_PROGRAM)];
  const loadSettings = watcher.keep(settingsAccounts, readSettings);
  return {
    warmUp: loadSettings,
    async locate(mint, { snapshot, graduation }) {
      const address = graduation?.pool ?? canonicalPoolOf(mint.address);
      const found = readPool(await accountAt(address, snapshot, rpc));
      if (!found) return null;
      const settings = await loadSettings();
      const creator = graduation?.creator ?? asPerson(found.creator, mint.address);
      const read = ([poolAccount, baseVault, quoteVault]: Accounts): Pool | null => {
        const account = readPool(poolAccount);
        const base = readTokenAccount(baseVault);
        const sol = readTokenAccount(quoteVault);
        if (!account || !base?.amount || !sol || sol.amount + account.virtualQuote <= 0n) return null;
        const pool = { ...account, tokens: base.amount, quote: sol.amount + account.virtualQuote };
        const rates = (): bigint[] => ratesOf(settings.current, pool, mint.supply);
        return {
          venue: "pumpswap",
          address,
          creator,
          mayhem: pool.mayhem,
          mostSold: mostPayable(pool.tokens, pool.quote, sol.amount),
          price: Number(pool.quote) / Number(pool.tokens),
          liquidity: Number(sol.amount),
          progress: null,
          feeBps: () => Number(sum(rates())),
          layout: () => {
            const { fee, buyback } = recipientsFor(settings.current, mint.address, pool.mayhem);
            return [address, pool.creator, pool.cashback, pool.outdated, fee, buyback].join();
          },
          quote: (side, amountIn) => quotePool(rates(), pool, side, amountIn),
          plan: (side, wallet) => plan(settings.current, pool, mint, side, wallet),
          state: () => pumpSwapState(pool, sol.amount, rates()),
        };
      };
      return {
        launchpad: "pump",
        accounts: [address, found.baseVault, found.quoteVault],
        inStep: [1, 2],
        quoteMint: found.quoteMint,
        launchMarker: launchMarkerOf(mint),
        read,
      };
    },
  };
};

/** `rates` are the pool's, the protocol's and the creator's, in basis points. */
export function pumpSwapState(pool: Pick<PoolState, "tokens" | "quote">, realQuote: bigint, rates: bigint[]): bigint[] {
  return [pool.tokens, pool.quote, realQuote, ...rates];
}

export const restorePumpSwap: Venue["restore"] = ([tokens = 0n, quote = 0n, realQuote = 0n, ...rates]) => ({
  mostSold: mostPayable(tokens, quote, realQuote),
  price: Number(quote) / Number(tokens),
  feeBps: () => Number(sum(rates)),
  quote: (side, amountIn) => quotePool(rates, { tokens, quote }, side, amountIn),
});
