import type { ZodType } from "zod";
import { type Lamports, toSol } from "../../solana/money";
import { amountTextSchema } from "../../solana/schemas";
import { tidy } from "../../text/fold";
import { MOST_WALLETS } from "../../wallets/limits";
import { type SellSize, sellPercentSchema } from "../order";
import { tradingPreferencesSchema } from "../../accounts/settings";
import { PRESET_NUMBERS, type PresetNumber } from "../presets";
import { exitLevelsSchema } from "../strategy";
import { readPercent, readQuantity, readSol, type Typed } from "../typed";

const LARGEST_MARKET_CAP = 1e13;

/** The server keeps hundredths of a percent, and would silently round anything finer. */
export function checkPercent(name: string, schema: ZodType, value: number): Typed<number> {
  const issue = schema.safeParse(value).error?.issues[0];
  if (issue) return { error: `${name} ${issue.message}.` };
  return Number(value.toFixed(2)) === value ? { value } : { error: "A percentage has at most two decimals." };
}

export function readPercentAs(name: string, schema: ZodType, text: string, unsigned = false): Typed<number> {
  const read = readPercent(text, { unsigned });
  return read.error === undefined ? checkPercent(name, schema, read.value) : read;
}

export const readSharePercent = (name: string, text: string): Typed<number> =>
  readPercentAs(name, sellPercentSchema, text);

function readAmountOfSol(text: string): Typed<Lamports> {
  const read = readSol(text);
  if (read.error !== undefined) return read;
  if (read.value === 0n) return { error: "The amount must be above 0." };
  return amountTextSchema.safeParse(String(read.value)).success ? read : { error: "That amount is too large." };
}

export function readSpend(text: string): Typed<{ lamports: Lamports } | { balancePercent: number }> {
  if (/^[a-z]+$/.test(text))
    return { error: "A buy takes an amount of SOL, such as 0.5, or a share of the wallet, such as 10%." };
  if (text.endsWith("%")) {
    const { value, error } = readSharePercent("The share of the wallet", text);
    return error === undefined ? { value: { balancePercent: value } } : { error };
  }
  const { value, error } = readAmountOfSol(text);
  return error === undefined ? { value: { lamports: value } } : { error };
}

export function readSellSize(text: string): Typed<SellSize> {
  if (text === "stake") return { value: "stake" };
  if (text === "all" || text === "half") return { value: text === "all" ? 100 : 50 };
  if (/^◎|sol$/.test(text)) {
    const { value, error } = readAmountOfSol(text);
    return error === undefined ? { value: { lamports: String(value) } } : { error };
  }
  const read = readSharePercent("The share to sell", text);
  if (read.error !== undefined || read.value > 1 || text.endsWith("%")) return read;
  return { error: `${text} could be SOL, a fraction or a percentage. Write ${text} sol, or a percentage with %.` };
}

/** A tip or a priority fee, in SOL. */
export function readFee(name: string, text: string): Typed<number> {
  const read = readSol(text);
  if (read.error !== undefined) return { error: read.error };
  const issue = tradingPreferencesSchema.shape.priorityFeeSol.safeParse(toSol(read.value)).error?.issues[0];
  return issue ? { error: `${name} ${issue.message}.` } : { value: toSol(read.value) };
}

export const readSlippage = (text: string): Typed<number> =>
  readPercentAs("Slippage", tradingPreferencesSchema.shape.slippagePercentage, text);

export function readMarketCap(text: string): Typed<number> {
  const read = readQuantity(text);
  if (read.error !== undefined) return read;
  if (read.value === 0) return { error: "The market cap must be above 0." };
  return read.value > LARGEST_MARKET_CAP ? { error: "That market cap is too large." } : read;
}

/** "30k", or a change from the present market cap, which needs its sign. */
export function readRestingPlace(typed: string): Typed<{ marketCapUsd: number } | { changePercent: number }> {
  const text = tidy(typed);
  if (!text.endsWith("%")) {
    const { value, error } = readMarketCap(text);
    return error === undefined ? { value: { marketCapUsd: value } } : { error };
  }
  const isFall = /^[-−–]/.test(text);
  const { shape } = exitLevelsSchema;
  const { value, error } = readPercentAs(
    "The change",
    isFall ? shape.sl_trigger_percentage : shape.tp1_trigger_percentage,
    text,
    true,
  );
  if (error !== undefined) return { error };
  if (!isFall && !text.startsWith("+")) return { error: `Say which way: at -${value}% or at +${value}%.` };
  return { value: { changePercent: isFall ? -value : value } };
}

export const namesPreset = (text: string): boolean => /^p\d$/.test(text);

export function readPreset(text: string): Typed<PresetNumber> {
  const value = PRESET_NUMBERS.find((number) => text === `p${number}`);
  return value ? { value } : { error: "The presets are p1, p2 and p3." };
}

export const namesWallets = (text: string): boolean => /^(w\d+(\s*[-–,]\s*w?\d+)*|all\s+wallets)$/.test(text);

/** "w2", "w1-3", "w1,3" or "all wallets". The numbers come in order, each once. */
export function readWallets(text: string): Typed<number[] | "all"> {
  if (text.startsWith("all")) return { value: "all" };
  const numbers = new Set<number>();
  for (const part of text.replace(/[w\s]/g, "").split(",")) {
    const [first = 0, last = first, ...more] = part.split(/[-–]/).map(Number);
    if (more.length > 0 || last < first) return { error: "A range of wallets runs upwards, such as w1-3." };
    if (last - first >= MOST_WALLETS) return { error: `There are at most ${MOST_WALLETS} wallets.` };
    for (let step = 0; step <= last - first; step++) numbers.add(first + step);
  }
  return { value: [...numbers].sort((a, b) => a - b) };
}
