import type { FeeConfig, Fees } from "@pump-fun/pump-sdk";
import type { PublicKey } from "@solana/web3.js";
import { Refusal } from "../../../protocol/base/errors";
import type { Address } from "../../../protocol/solana/address";
import { divideUp, sum, WHOLE_BPS } from "../../../protocol/solana/money";
import { NO_ADDRESS, WRAPPED_SOL } from "../../../protocol/solana/programs";
import { fromBn } from "../maths";

/** In basis points. The curve and the pool share this scheme. */
export interface Rates {
  lp: bigint;
  protocol: bigint;
  creator: bigint;
}

type Tiers = { fromMarketCap: bigint; rates: Rates }[];

/** A program's fees and their recipients, all read from the chain. */
export interface FeeSettings {
  /** For coins quoted in SOL, in USDC and in anything else. */
  tiers: Tiers;
  stableTiers: Tiers;
  exoticTiers: Tiers;
  creatorMaySetFee: boolean;
  recipients: Address[];
  mayhemRecipients: Address[];
  buybackRecipients: Address[];
}

export interface CoinTerms {
  /** Where the creator's fee goes. */
  creator: Address;
  quoteMint: Address;
  mayhem: boolean;
  cashback: boolean;
  creatorFeeBps: bigint;
}

export const STANDARD_SUPPLY = 1_000_000_000_000_000n;
const USDC = "EPjFWdd5AufqSSqeM2qN1xzybapC8G4wEGGkZwyTDt1v";

export const addressesOf = (keys: PublicKey[]): Address[] =>
  keys.map((key) => key.toBase58()).filter((address) => address !== NO_ADDRESS);

type Schedules = Pick<FeeConfig, "feeTiers" | "stableFeeTiers" | "exoticFlatFees" | "flatFees">;

export function tiersOf(config: Schedules): Pick<FeeSettings, "tiers" | "stableTiers" | "exoticTiers"> {
  const ratesOf = (fees: Fees): Rates => ({
    lp: fromBn(fees.lpFeeBps),
    protocol: fromBn(fees.protocolFeeBps),
    creator: fromBn(fees.creatorFeeBps),
  });
  const read = (tiers: FeeConfig["feeTiers"]): Tiers =>
    tiers.map((tier) => ({ fromMarketCap: fromBn(tier.marketCapLamportsThreshold), rates: ratesOf(tier.fees) }));
  const exotic = ratesOf(config.exoticFlatFees);
  const isSet = exotic.lp + exotic.protocol + exotic.creator > 0n;
  return {
    tiers: read(config.feeTiers),
    stableTiers: read(config.stableFeeTiers.length > 0 ? config.stableFeeTiers : config.feeTiers),
    exoticTiers: [{ fromMarketCap: 0n, rates: isSet ? exotic : ratesOf(config.flatFees) }],
  };
}

function tiersFor({ tiers, stableTiers, exoticTiers }: FeeSettings, quoteMint = WRAPPED_SOL): Tiers {
  if (quoteMint === WRAPPED_SOL) return tiers;
  return quoteMint === USDC ? stableTiers : exoticTiers;
}

export function ratesAt(settings: FeeSettings, marketCap: bigint, coin: CoinTerms): Rates {
  const tiers = tiersFor(settings, coin.quoteMint);
  const rates = (tiers.findLast(({ fromMarketCap }) => fromMarketCap <= marketCap) ?? tiers[0])?.rates;
  if (!rates) throw new Refusal("coin.unsupported", "The venue publishes no fees, so nothing can be quoted.");
  if (coin.creator === NO_ADDRESS) return { ...rates, creator: 0n };
  return settings.creatorMaySetFee && coin.creatorFeeBps > 0n ? { ...rates, creator: coin.creatorFeeBps } : rates;
}

/** Each fee is rounded up on its own. */
export function feesOn(amount: bigint, rates: readonly bigint[]): bigint {
  return sum(rates.map((rate) => divideUp(amount * rate, WHOLE_BPS)));
}

/** What an exact-in buy swaps once the fees are taken out of its budget. */
export function netOfFees(budget: bigint, rates: readonly bigint[]): bigint {
  const net = (budget * WHOLE_BPS) / (WHOLE_BPS + sum(rates));
  const excess = net + feesOn(net, rates) - budget;
  return excess > 0n ? net - excess : net;
}

/** Coins are spread over the recipients, since trades that write to one account cannot run side by side. */
export function recipientsFor(
  settings: FeeSettings,
  mint: Address,
  mayhem: boolean,
): { fee: Address; buyback: Address } {
  const pick = (choices: Address[]): Address => {
    const choice = choices[mint.charCodeAt(8) % choices.length];
    if (!choice) throw new Refusal("coin.unsupported", "The venue names no fee recipient, so it cannot be traded.");
    return choice;
  };
  return {
    fee: pick(mayhem ? settings.mayhemRecipients : settings.recipients),
    buyback: pick(settings.buybackRecipients),
  };
}
