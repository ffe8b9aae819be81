import { defaultSettings } from "../../protocol/accounts/default-settings";
import { parseRule } from "../../protocol/trading/line/rule";
import { levelsOf } from "../../protocol/trading/levels";
import { manualLanding } from "../../server/execution/landing";
import { toRecordedPost } from "../../server/research/recordings/recorded-post";
import { RecordingWriter } from "../../server/research/recordings/recording-writer";
import { pumpState } from "../../server/venues/pump/route";
import { makePost } from "../support/posts";

export const START = Date.UTC(2026, 11, 1);
export const PUMP = { venue: "pump", supply: "1000000000000000", accountRent: "2039280", recordRent: "0" };
const PRODUCT = 30_000_000_000n * 1_073_000_000_000_000n;

/** A pump curve that holds this much SOL. */
export function curveAt(sol: number) {
  const realQuote = BigInt(Math.round(sol * 1e9));
  const virtualQuote = 30_000_000_000n + realQuote;
  const virtualTokens = PRODUCT / virtualQuote + 1n;
  const realTokens = virtualTokens - 279_900_000_000_000n;
  return pumpState({ virtualQuote, virtualTokens, realQuote, realTokens, mayhem: false }, [95n, 30n]);
}

/** After `afterMs`, a coin's curve holds `sol`. A coin is linked to the post from its first move. */
export type Move = {
  afterMs: number;
  coin: number;
  sol: number | "gap" | "migrating" | "unsupported";
  dev?: number | null;
};

export function makeRecording(moves: Move[], { at = START, handle = "ada", symbol = "PEPE", venue = PUMP } = {}) {
  const post = makePost(
    "$PEPE is next",
    { screen_name: handle, id_str: handle },
    { created_at: new Date(at).toISOString() },
  );
  const writer = new RecordingWriter(toRecordedPost({ post, missed: false, now: at }));
  const coins = new Map();
  let now = at;
  for (const { afterMs, coin, sol, dev = 1 } of moves) {
    now += afterMs;
    const mint = `coin ${coin} of ${at}`;
    const marketCap = typeof sol === "string" ? null : (30 + sol) ** 2 * 4.66;
    const unknown = { holders: null, top10Percent: null, bundlePercentage: null, sniperPercentage: null };
    const figures = { ...unknown, marketCap, devWalletPercent: dev, created_at: new Date(at).toISOString() };
    coins.set(mint, { traits: null, coin: { mint, symbol, developer: null, link: "ticker", ...figures } });
    writer.look(now, { lookups: [], linked: [...coins.values()] });
    writer.solPrice(now, 150);
    writer.pool(now, mint, typeof sol === "string" ? sol : { venue, state: curveAt(sol) });
  }
  const lines = writer.takeLines(now + 5_000);
  const entries = JSON.parse(lines.split("\n")[1]!);
  return { name: writer.name, post: writer.post, entries: () => entries, lines };
}

export function termsOf(line: string) {
  const rule = { ...parseRule(line).rule!, bindings: { authors: [{ network: "x", handle: "ada" }] } };
  const terms = {
    amount: rule.buy.lamports!,
    slippage: 2_000n,
    landing: manualLanding(defaultSettings.tradingPreferences, defaultSettings),
    levels: levelsOf(rule.buy.exits ?? {}),
    settings: defaultSettings,
    delayMs: 1_000,
    buyStaleMs: 3_000,
    mostFeeBps: 1_000,
  };
  return { rule, terms };
}
