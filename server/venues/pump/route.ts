import type { Connection } from "@solana/web3.js";
import { Refusal } from "../../../protocol/base/errors";
import type { Address } from "../../../protocol/solana/address";
import { larger, sum } from "../../../protocol/solana/money";
import { NO_ADDRESS, WRAPPED_SOL } from "../../../protocol/solana/programs";
import type { Side } from "../../../protocol/trading/order";
import { derive } from "../../chain/encoding/addresses";
import { BLANK } from "../../chain/encoding/template";
import { accountAt } from "../../chain/snapshot";
import type { Accounts } from "../../chain/subscriptions/account-watcher";
import type { Mint } from "../../chain/tokens";
import { readonly, writable } from "../instructions";
import { swapOut, toBn } from "../maths";
import { canonicalPoolOf, readPool } from "../pumpswap/accounts";
import { mostPayable } from "../sale-cap";
import { holdingBytes, holdingOf, openHolding } from "../token-instructions";
import type { Pool, Quote, SwapPlan, Venue } from "../venue";
import {
  accumulatorOf,
  type Curve,
  curveOf,
  feeConfigOf,
  launchMarkerOf,
  personOf,
  progressOf,
  TOKENS_FOR_SALE,
  PUMP_PROGRAM,
  readCurve,
  VOLUME_ACCUMULATOR_BYTES,
} from "./accounts";
import {
  addressesOf,
  type FeeSettings,
  feesOn,
  netOfFees,
  ratesAt,
  recipientsFor,
  STANDARD_SUPPLY,
  tiersOf,
} from "./fees";
import { forSdk, pumpSdk } from "./sdk";

const COMPUTE_UNITS = { buy: 150_000, sell: 110_000 };
/** Without this last flag, which the SDK lacks, a buy that is larger than the rest of the curve reverts. */
const PARTIAL_FILL = Buffer.of(1);

type AnchorProgram = ReturnType<ReturnType<typeof pumpSdk>["getPumpProgram"]>;
let anchorProgram: AnchorProgram | undefined;
/** Every account is given, so Anchor never uses the connection. */
const loadProgram = (): AnchorProgram => (anchorProgram ??= pumpSdk().getPumpProgram(null as unknown as Connection));

type Reserves = Pick<Curve, "virtualQuote" | "virtualTokens" | "realQuote" | "realTokens" | "mayhem">;

function readSettings([globalAccount, feeConfig]: Accounts): FeeSettings {
  const { PUMP_SDK } = pumpSdk();
  const global = PUMP_SDK.decodeGlobal(forSdk(globalAccount));
  return {
    ...tiersOf(PUMP_SDK.decodeFeeConfig(forSdk(feeConfig))),
    creatorMaySetFee: global.creatorFeeConfigurable,
    recipients: addressesOf([global.feeRecipient, ...global.feeRecipients]),
    mayhemRecipients: addressesOf([global.reservedFeeRecipient, ...global.reservedFeeRecipients]),
    buybackRecipients: addressesOf(global.buybackFeeRecipients),
  };
}

function ratesOf(settings: FeeSettings, curve: Curve, supply: bigint): bigint[] {
  const marketCap = (curve.virtualQuote * (curve.mayhem ? supply : STANDARD_SUPPLY)) / curve.virtualTokens;
  const { protocol, creator } = ratesAt(settings, marketCap, curve);
  return [protocol, creator];
}

export function quoteCurve(settings: FeeSettings, curve: Curve, supply: bigint, side: Side, amountIn: bigint): Quote {
  return quoteAt(ratesOf(settings, curve, supply), curve, side, amountIn);
}

function quoteAt(rates: bigint[], curve: Reserves, side: Side, amountIn: bigint): Quote {
  const { virtualQuote, virtualTokens, realTokens } = curve;
  if (side === "sell") {
    const gross = swapOut(amountIn, virtualTokens, virtualQuote);
    const feeLamports = feesOn(gross, rates);
    return { amountOut: larger(0n, gross - feeLamports), feeLamports };
  }
  const net = netOfFees(amountIn, rates);
  const amountOut = swapOut(net - 1n, virtualQuote, virtualTokens);
  if (amountOut <= realTokens) return { amountOut, feeLamports: feesOn(larger(0n, net), rates) };
  const costOfTheRest = (realTokens * virtualQuote) / (virtualTokens - realTokens) + 1n;
  const feeLamports = feesOn(costOfTheRest, rates);
  return { amountOut: realTokens, feeLamports, unspent: amountIn - costOfTheRest - feeLamports };
}

/**
 * A curve that can buy back all that it has sold caps no holder. A paper holding is not among what it has sold, but
 * had it been bought, its own SOL would be in the curve to pay for it.
 */
function saleCapOf({ virtualTokens, virtualQuote, realQuote, realTokens, mayhem }: Reserves): bigint | undefined {
  const most = mostPayable(virtualTokens, virtualQuote, realQuote);
  return most === undefined || (!mayhem && Number(most + realTokens) >= TOKENS_FOR_SALE) ? undefined : most;
}

async function plan(settings: FeeSettings, curve: Curve, mint: Mint, side: Side, wallet: Address): Promise<SwapPlan> {
  const sdk = pumpSdk();
  const { methods } = loadProgram();
  const recipients = recipientsFor(settings, mint.address, curve.mayhem);
  const accumulator = accumulatorOf(PUMP_PROGRAM, wallet);
  const accounts = {
    global: sdk.GLOBAL_PDA,
    feeRecipient: recipients.fee,
    mint: mint.address,
    bondingCurve: curveOf(mint.address),
    associatedBondingCurve: holdingOf(curveOf(mint.address), mint),
    associatedUser: holdingOf(wallet, mint),
    user: wallet,
    systemProgram: NO_ADDRESS,
    tokenProgram: mint.program,
    creatorVault: derive(PUMP_PROGRAM, Buffer.from("creator-vault"), curve.creator),
    eventAuthority: sdk.PUMP_EVENT_AUTHORITY_PDA,
    program: PUMP_PROGRAM,
    feeConfig: sdk.PUMP_FEE_CONFIG_PDA,
    feeProgram: sdk.PUMP_FEE_PROGRAM_ID,
  };
  const last = [
    readonly(derive(PUMP_PROGRAM, Buffer.from("bonding-curve-v2"), mint.address)),
    writable(recipients.buyback),
  ];
  const amounts = [toBn(BLANK.amountIn), toBn(BLANK.minOut)] as const;
  const computeUnits = COMPUTE_UNITS[side];

  if (side === "sell") {
    const remaining = [...(curve.cashback ? [writable(accumulator)] : []), ...last];
    const swap = await methods
      .sell(...amounts)
      .accountsStrict(accounts)
      .remainingAccounts(remaining)
      .instruction();
    return { instructions: [swap], computeUnits, mayOpen: [] };
  }
  const swap = await methods
    .buyExactSolIn(...amounts, { 0: true })
    .accountsStrict({
      ...accounts,
      globalVolumeAccumulator: sdk.GLOBAL_VOLUME_ACCUMULATOR_PDA,
      userVolumeAccumulator: accumulator,
    })
    .remainingAccounts(last)
    .instruction();
  swap.data = Buffer.concat([swap.data, PARTIAL_FILL]);
  const creatorVaultBytes = 0;
  const mayOpen = [holdingBytes(mint), VOLUME_ACCUMULATOR_BYTES, creatorVaultBytes];
  return { instructions: [openHolding(wallet, mint), swap], computeUnits, mayOpen };
}

export const pumpRoute: Venue["route"] = ({ rpc, watcher }) => {
  const loadSettings = watcher.keep(
    [derive(PUMP_PROGRAM, Buffer.from("global")), feeConfigOf(PUMP_PROGRAM)],
    readSettings,
  );
  return {
    accountsOf: (mint) => [curveOf(mint), canonicalPoolOf(mint)],
    warmUp: () => loadSettings().then(loadProgram),
    async locate(mint, { snapshot }) {
      const address = curveOf(mint.address);
      const found = readCurve(await accountAt(address, snapshot, rpc));
      if (!found) return null;
      const { quoteMint } = found;
      // A migration empties the curve and opens the pool at once. Before PumpSwap, the money went to Raydium instead.
      const hasMigrated = quoteMint === WRAPPED_SOL && found.complete && found.virtualTokens === 0n;
      if (hasMigrated && !readPool(await accountAt(canonicalPoolOf(mint.address), snapshot, rpc))) {
        throw new Refusal("coin.unsupported", "This coin did not graduate to PumpSwap, so it cannot be traded here.");
      }
      const settings = await loadSettings();
      const creator = personOf(found, mint.address);
      const read = ([account]: Accounts): Pool | null => {
        const curve = readCurve(account);
        if (!curve || curve.complete || curve.virtualTokens <= curve.realTokens) return null;
        return {
          venue: "pump",
          address,
          creator,
          mayhem: curve.mayhem,
          mostSold: saleCapOf(curve),
          price: Number(curve.virtualQuote) / Number(curve.virtualTokens),
          liquidity: Number(curve.realQuote),
          progress: progressOf(curve.realTokens),
          feeBps: () => Number(sum(ratesOf(settings.current, curve, mint.supply))),
          layout: () => {
            const { fee, buyback } = recipientsFor(settings.current, mint.address, curve.mayhem);
            return [address, curve.creator, curve.cashback, fee, buyback].join();
          },
          quote: (side, amountIn) => quoteCurve(settings.current, curve, mint.supply, side, amountIn),
          plan: (side, wallet) => plan(settings.current, curve, mint, side, wallet),
          state: () => pumpState(curve, ratesOf(settings.current, curve, mint.supply)),
        };
      };
      const graduation = found.complete ? { pool: canonicalPoolOf(mint.address, quoteMint), creator } : undefined;
      return {
        launchpad: "pump",
        accounts: [address],
        quoteMint,
        launchMarker: launchMarkerOf(mint),
        graduation,
        read,
      };
    },
  };
};

/** `rates` are the protocol's and the creator's, in basis points. */
export function pumpState(curve: Reserves, rates: bigint[]): bigint[] {
  return [curve.virtualQuote, curve.virtualTokens, curve.realQuote, curve.realTokens, BigInt(curve.mayhem), ...rates];
}

export const restorePump: Venue["restore"] = (state) => {
  const [virtualQuote = 0n, virtualTokens = 0n, realQuote = 0n, realTokens = 0n, mayhem, ...rates] = state;
  const curve = { virtualQuote, virtualTokens, realQuote, realTokens, mayhem: mayhem === 1n };
  return {
    mostSold: saleCapOf(curve),
    price: Number(virtualQuote) / Number(virtualTokens),
    feeBps: () => Number(sum(rates)),
    quote: (side, amountIn) => quoteAt(rates, curve, side, amountIn),
  };
};
