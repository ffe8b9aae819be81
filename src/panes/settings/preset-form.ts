import type { PresetNumber, Preset } from "../../../protocol/trading/presets";
import { bribe, priorityFee, slippage, toggle } from "./controls";
import { type Form, form, type FormField } from "./form";
import { SOL } from "./units";

const buyAmount = { kind: "number", unit: SOL, step: 0.01 } as const;
const sellsApart = (now: Preset): boolean => now.ownSaleTerms;
const bribesSales = (now: Preset): boolean => now.ownSaleTerms && now.saleMevProtection;

const fields: FormField<Preset>[] = [
  { ...buyAmount, key: "quickBuyAmountSol", label: "Quick Buy Amount" },
  { ...buyAmount, key: "bigBuyAmountSol", label: "Big Buy Amount" },
  { ...slippage, key: "slippagePercentage", label: "Slippage" },
  {
    ...toggle,
    key: "mevProtection",
    label: "MEV Protection",
    hint: "Sends through Jito, and pays it a bribe. A sale also pays the priority fee that is set while this is off.",
  },
  { ...toggle, key: "autoBribe", label: "Auto Bribe", shown: (now) => now.mevProtection },
  { ...bribe, key: "bribeAmountSol", label: "Bribe Amount", shown: (now) => now.mevProtection && !now.autoBribe },
  { ...toggle, key: "autoPriorityFee", label: "Auto Priority Fee", shown: (now) => !now.mevProtection },
  {
    ...priorityFee,
    key: "priorityFeeSol",
    label: "Priority Fee",
    shown: (now) => !now.mevProtection && !now.autoPriorityFee,
  },
  {
    kind: "strategy",
    key: "strategyId",
    label: "Exit Strategy",
    hint: "For a position that this preset's buy opens. One that is added to keeps its exits.",
  },
  {
    ...toggle,
    key: "ownSaleTerms",
    label: "Other Terms for Sales",
    hint: "Stops and take-profits go by Exit Preferences either way.",
  },
  { ...slippage, key: "saleSlippagePercentage", label: "Sale Slippage", shown: sellsApart },
  {
    ...priorityFee,
    key: "salePriorityFeeSol",
    label: "Sale Fee",
    shown: (now) => sellsApart(now) && !now.saleAutoPriorityFee,
  },
  { ...toggle, key: "saleAutoPriorityFee", label: "Automatic Sale Fee", shown: sellsApart },
  { ...toggle, key: "saleMevProtection", label: "Send Sales Through Jito", shown: sellsApart },
  { ...toggle, key: "saleAutoBribe", label: "Automatic Sale Bribe", shown: bribesSales },
  { ...bribe, key: "saleBribeAmountSol", label: "Sale Bribe", shown: (now) => bribesSales(now) && !now.saleAutoBribe },
];

export const presetForm = (name: `preset${PresetNumber}`): Form =>
  form({
    name,
    description: "What a buy key spends, and how your own orders are sent.",
    saved: "Trading preferences have been saved successfully.",
    failed: "An error occurred while saving trading preferences. Please try again.",
    fields,
  });
