import type { ZodType } from "zod";
import { amountTextSchema, type Lamports } from "../../solana/money";
import { type SellSize, sellPercentSchema } from "../order";
import { tradingPreferencesSchema } from "../../accounts/settings";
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

export function readSpend(text: string): Typed<Lamports> {
  if (/%$|^[a-z]+$/.test(text)) return { error: "A buy takes an amount of SOL, such as 0.5." };
  const read = readSol(text);
  if (read.error !== undefined) return read;
  if (read.value === 0n) return { error: "The amount must be above 0." };
  return amountTextSchema.safeParse(String(read.value)).success ? read : { error: "That amount is too large." };
}

export function readSellSize(text: string): Typed<SellSize> {
  if (text === "stake") return { value: "stake" };
  if (text === "all" || text === "half") return { value: text === "all" ? 100 : 50 };
  if (/^◎|sol$/.test(text)) return { error: "A sale takes a share of the holding, such as 50%." };
  const read = readPercentAs("The share to sell", sellPercentSchema, text);
  if (read.error !== undefined || read.value > 1 || text.endsWith("%")) return read;
  return { error: `${text} could be SOL, a fraction or a percentage. Write it as a percentage, with %.` };
}

export const readSlippage = (text: string): Typed<number> =>
  readPercentAs("Slippage", tradingPreferencesSchema.shape.slippagePercentage, text);

export function readMarketCap(text: string): Typed<number> {
  const read = readQuantity(text);
  if (read.error !== undefined) return read;
  if (read.value === 0) return { error: "The market cap must be above 0." };
  return read.value > LARGEST_MARKET_CAP ? { error: "That market cap is too large." } : read;
}

/** "25" sells everything at 25%; "100:50" sells half at 100%. */
export function readLevel(kind: "sl" | "tp", text: string): Typed<{ trigger: number; share: number }> {
  const [triggerText = "", shareText = "100", ...rest] = text.normalize("NFKC").split(":");
  if (rest.length > 0 || shareText === "") return { error: "A level is a trigger and a share, such as 100:50." };
  const trigger =
    kind === "sl"
      ? readPercentAs("A stop", exitLevelsSchema.shape.sl_trigger_percentage, triggerText, true)
      : readPercentAs("A take-profit", exitLevelsSchema.shape.tp1_trigger_percentage, triggerText);
  if (trigger.error !== undefined) return { error: trigger.error };
  const share = readPercentAs("The share to sell", sellPercentSchema, shareText);
  return share.error === undefined ? { value: { trigger: trigger.value, share: share.value } } : { error: share.error };
}
