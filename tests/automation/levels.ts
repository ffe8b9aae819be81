export const stop = (fall: number, sell = 100) => ({ sl_trigger_percentage: fall, sl_sell_percentage: sell });
export const target = (slot: number, rise: number, sell: number) => ({
  [`tp${slot}_trigger_percentage`]: rise,
  [`tp${slot}_sell_percentage`]: sell,
});
export const stopAbove = (gain: number, sell = 100) => ({
  sl_gain_trigger_percentage: gain,
  sl_gain_sell_percentage: sell,
});
export const atCap = (slot: string, usd: number, sell = 100) => ({
  [`${slot}_cap_trigger_usd`]: usd,
  [`${slot}_cap_sell_percentage`]: sell,
});
export const breakeven = { breakeven_sell_percentage: 100 };
