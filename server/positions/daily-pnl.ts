import { type DailyPnl, type DailyQuery, isTimeZone } from "../../protocol/trading/history";
import type { Database } from "../store/database";
import { fillPages } from "./fill-pages";

const QUARTER_HOUR_MS = 15 * 60_000;

/** Names the day that a moment falls on. Every zone's days begin on a quarter hour, so each quarter is asked once. */
function calendarOf({ timeZone, utcOffsetMinutes = 0 }: DailyQuery): (at: string) => string {
  if (!isTimeZone(timeZone))
    return (at) => new Date(Date.parse(at) + utcOffsetMinutes * 60_000).toISOString().slice(0, 10);
  const format = new Intl.DateTimeFormat("en-US", { timeZone, year: "numeric", month: "2-digit", day: "2-digit" });
  const known = new Map<number, string>();
  return (at) => {
    const quarter = Math.floor(Date.parse(at) / QUARTER_HOUR_MS);
    const day = known.get(quarter) ?? format.format(new Date(at)).replace(/(\d+)\/(\d+)\/(\d+)/, "$3-$1-$2");
    known.set(quarter, day);
    return day;
  };
}

/** Summed here and not in SQL, where text amounts would pass through floating point. */
export async function dailyPnl(db: Database, userId: string, asked: DailyQuery): Promise<DailyPnl> {
  let query = db.selectFrom("wallets").select(["id", "deleted_at"]).where("user_id", "=", userId);
  if (asked.walletId) query = query.where("id", "=", asked.walletId);
  else query = query.where("paper_lamports", asked.paper ? "is not" : "is", null);

  const dayOf = calendarOf(asked);
  const totals = new Map<string, { realised: bigint; feesOnly: bigint; trades: number }>();
  let deleted = 0n;
  for (const wallet of await query.execute()) {
    const pages = fillPages(db, wallet.id, (page) =>
      page.select(["kind", "realised_lamports", "created_at"]).execute(),
    );
    for await (const fills of pages) {
      for (const fill of fills) {
        const realised = BigInt(fill.realised_lamports);
        const isTrade = fill.kind === "buy" || fill.kind === "sell";
        if (wallet.deleted_at !== null) deleted += realised;
        else if (isTrade || realised !== 0n) {
          const day = dayOf(fill.created_at);
          const total = totals.get(day) ?? { realised: 0n, feesOnly: 0n, trades: 0 };
          total.realised += realised;
          if (isTrade) total.trades++;
          else total.feesOnly += realised;
          totals.set(day, total);
        }
      }
    }
  }
  const byDay = [...totals].sort(([a], [b]) => a.localeCompare(b));
  return {
    days: byDay.map(([day, { realised, feesOnly, trades }]) => ({
      day,
      realisedLamports: realised.toString(),
      feesOnlyLamports: feesOnly.toString(),
      trades,
    })),
    deletedWalletsLamports: deleted.toString(),
  };
}
