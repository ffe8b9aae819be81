const only = (rows: object[], ...fields: string[]) =>
  rows.map((row) => Object.fromEntries(fields.map((field) => [field, row[field]])));

const by = (field: string) => (a: object, b: object) => (a[field] < b[field] ? -1 : 1);

/** What a user has stored, as the API tells it, without the figures that move with time or prices. */
export async function readStored({ get }) {
  const { protections, resting } = await get("/automations");
  const textOf = async (name: string) => (await get(`/documents/${name}`)).text;
  return {
    wallets: await get("/wallets"),
    deletedWallets: await get("/wallets/archive"),
    withdrawals: await get("/withdrawals"),
    apiKeys: await get("/api-keys"),
    settings: await get("/settings"),
    strategies: await get("/automations/strategies"),
    positions: only(await get("/positions"), "id", "balanceRaw").sort(by("id")),
    orders: only(await get("/orders"), "tradeId", "status", "signature", "fill"),
    exits: protections
      .map(({ mint, source, levels }) => ({
        mint,
        source,
        levels: only(levels, "id", "trigger", "sellPercent", "state"),
      }))
      .sort(by("mint")),
    resting: only(resting, "id", "side", "status", "marketCapUsd", "expiresAt").sort(by("id")),
    layouts: await textOf("layouts"),
    keymap: await textOf("keymap"),
    watchlist: await textOf("watchlist"),
  };
}
