export const stop = (fall: number, sell = 100) => ({ sl_trigger_percentage: fall, sl_sell_percentage: sell });
export const target = (slot: number, rise: number, sell: number) => ({
  [`tp${slot}_trigger_percentage`]: rise,
  [`tp${slot}_sell_percentage`]: sell,
});
