export const FILES = ["mintwire.db", "practice-net.db", "practice-net.db-wal"];
export const fixture = (name: string) => new URL(`f354226/${name}`, import.meta.url);
/** It protects only play money. */
export const MASTER_KEY = Buffer.alloc(32, 7).toString("base64");

const only = (rows: object[], ...fields: string[]) =>
  rows.map((row) => Object.fromEntries(fields.map((field) => [field, row[field]])));

const by = (field: string) => (a: object, b: object) => (a[field] < b[field] ? -1 : 1);

/** What a user has stored, as the API tells it, without the figures that move with time or prices. */
export async function readStored({ get }) {
  const { protections, resting } = await get("/automations");
  const documents = ["layouts", "keymap", "watchlist"];
  return {
    wallets: await get("/wallets"),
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
    resting: only(resting, "id", "side", "marketCapUsd"),
    documents: await Promise.all(documents.map((name) => get(`/documents/${name}`))),
  };
}
