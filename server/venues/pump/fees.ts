import type { FeeConfig, Fees } from "@pump-fun/pump-sdk";
import type { PublicKey } from "@solana/web3.js";
import type { Address } from "../../../protocol/address";
import { Refusal } from "../../../protocol/errors";
import { divideUp, sum, WHOLE_BPS } from "../../../protocol/money";
import { NO_ADDRESS } from "../../../protocol/programs";
import { fromBn } from "../maths";

/** In basis points. The curve and the pool share this scheme. */
export interface Rates {
  lp: bigint;
  protocol: bigint;
  creator: bigint;
}

/** A program's fees and their recipients, all read from the chain. */
export interface FeeSettings {
  tiers: { fromMarketCap: bigint; rates: Rates }[];
  creatorMaySetFee: boolean;
  recipients: Address[];
  mayhemRecipients: Address[];
  buybackRecipients: Address[];
}

export interface CoinTerms {
  creator: Address;
  mayhem: boolean;
  cashback: boolean;
  creatorFeeBps: bigint;
}

export const STANDARD_SUPPLY = 1_000_000_000_000_000n;

export const addressesOf = (keys: PublicKey[]): Address[] =>
  keys.map((key) => key.toBase58()).filter((address) => address !== NO_ADDRESS);

export function tiersOf({ feeTiers }: Pick<FeeConfig, "feeTiers">): FeeSettings["tiers"] {
  const ratesOf = (fees: Fees): Rates => ({
    lp: fromBn(fees.lpFeeBps),
    protocol: fromBn(fees.protocolFeeBps),
    creator: fromBn(fees.creatorFeeBps),
  });
  return feeTiers.map((tier) => ({
    fromMarketCap: fromBn(tier.marketCapLamportsThreshold),
    rates: ratesOf(tier.fees),
  }));
}

export function ratesAt({ tiers, creatorMaySetFee }: FeeSettings, marketCap: bigint, coin: CoinTerms): Rates {
  const rates = (tiers.findLast(({ fromMarketCap }) => fromMarketCap <= marketCap) ?? tiers[0])?.rates;
  if (!rates) throw new Refusal("coin.unsupported", "The venue publishes no fees, so nothing can be quoted.");
  if (coin.creator === NO_ADDRESS) return { ...rates, creator: 0n };
  return creatorMaySetFee && coin.creatorFeeBps > 0n ? { ...rates, creator: coin.creatorFeeBps } : rates;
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
