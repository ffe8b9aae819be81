export const PRESET_NUMBERS = [1, 2, 3] as const;
export type PresetNumber = (typeof PRESET_NUMBERS)[number];

export interface TradingPreferences {
  quickBuyAmountSol: number;
  bigBuyAmountSol: number;
  slippagePercentage: number;
  mevProtection: boolean;
  bribeAmountSol: number;
  autoBribe: boolean;
  priorityFeeSol: number;
  autoPriorityFee: boolean;
}

export interface Preset extends TradingPreferences {
  /** The exits of a position that this preset's buy opens. Null leaves them to the wallet's strategy. */
  strategyId: string | null;
  /** While this is off, a sale is sent as a buy is, and the fields below are not used. */
  ownSaleTerms: boolean;
  saleSlippagePercentage: number;
  saleMevProtection: boolean;
  saleBribeAmountSol: number;
  saleAutoBribe: boolean;
  salePriorityFeeSol: number;
  saleAutoPriorityFee: boolean;
}

/** The sections of a user's settings that presets concern. */
interface PresetSettings extends Record<`preset${PresetNumber}`, Preset> {
  tradingPreferences: TradingPreferences;
  presets: { active: PresetNumber };
}

/** The section of the settings that holds a preset. */
export const presetSection = <Which extends PresetNumber>(number: Which): `preset${Which}` => `preset${number}`;

export const presetOf = (settings: PresetSettings, number: PresetNumber): Preset => settings[presetSection(number)];

/** The sizes, slippage, fees and protection that a preset gives an order. */
export function presetTerms(settings: PresetSettings, number: PresetNumber, side: "buy" | "sell"): TradingPreferences {
  const preset = presetOf(settings, number);
  const isOwn = side === "sell" && preset.ownSaleTerms;
  return {
    quickBuyAmountSol: preset.quickBuyAmountSol,
    bigBuyAmountSol: preset.bigBuyAmountSol,
    slippagePercentage: isOwn ? preset.saleSlippagePercentage : preset.slippagePercentage,
    mevProtection: isOwn ? preset.saleMevProtection : preset.mevProtection,
    bribeAmountSol: isOwn ? preset.saleBribeAmountSol : preset.bribeAmountSol,
    autoBribe: isOwn ? preset.saleAutoBribe : preset.autoBribe,
    priorityFeeSol: isOwn ? preset.salePriorityFeeSol : preset.priorityFeeSol,
    autoPriorityFee: isOwn ? preset.saleAutoPriorityFee : preset.autoPriorityFee,
  };
}

/** What an order starts from. One that names no preset, as a script's may not, gets the trading preferences. */
export function savedTerms(
  settings: PresetSettings,
  { preset, side }: { preset?: PresetNumber; side: "buy" | "sell" },
): TradingPreferences {
  return preset ? presetTerms(settings, preset, side) : settings.tradingPreferences;
}

/** A preset that sells as it buys, and leaves exits to the wallet's strategy. */
function presetFrom(preferences: TradingPreferences): Preset {
  return {
    ...preferences,
    strategyId: null,
    ownSaleTerms: false,
    saleSlippagePercentage: preferences.slippagePercentage,
    saleMevProtection: preferences.mevProtection,
    saleBribeAmountSol: preferences.bribeAmountSol,
    saleAutoBribe: preferences.autoBribe,
    salePriorityFeeSol: preferences.priorityFeeSol,
    saleAutoPriorityFee: preferences.autoPriorityFee,
  };
}

/** The user's own terms, a faster set, and a protected one. All buy the same sizes until they are edited. */
export function firstPresets(own: TradingPreferences): Pick<PresetSettings, "preset1" | "preset2" | "preset3"> {
  const faster = { ...own, slippagePercentage: 15, priorityFeeSol: 0.001, autoPriorityFee: false, autoBribe: false };
  return {
    preset1: presetFrom(own),
    preset2: presetFrom({ ...faster, mevProtection: false }),
    preset3: presetFrom({ ...faster, slippagePercentage: 25, mevProtection: true, bribeAmountSol: 0.002 }),
  };
}

/** `tradingPreferences` always repeats what the active preset buys with. */
export function withActivePreset<All extends PresetSettings>(settings: All, active: PresetNumber): All {
  return { ...settings, presets: { active }, tradingPreferences: presetTerms(settings, active, "buy") };
}

/** What has been written to `tradingPreferences` becomes part of the active preset. */
export function withPreferencesInPreset<All extends PresetSettings>(settings: All): All {
  const section = presetSection(settings.presets.active);
  return { ...settings, [section]: { ...settings[section], ...settings.tradingPreferences } };
}
