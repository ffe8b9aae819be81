import type { Trip } from "../../../protocol/trading/journal";
import { walletNameOf } from "../../services/trading/order-text";
import { instanceQuery, queryClient } from "../../services/queries";
import { counted } from "../../ui/display/format";
import { saveFile } from "../../ui/save-file";
import { toast } from "../../ui/toasts/toast";
import { dayOf } from "../orders/filter";
import { csvOf, decimalCell, textCell } from "../shared/csv";
import { heldMsOf } from "./labels";
import { fetchTrips } from "./queries";
import { scope$, showsPaper } from "./view";

const dollars = (figure: number | null): string | null => figure?.toFixed(2) ?? null;
const seconds = (ms: number | null): string | null => (ms === null ? null : (ms / 1_000).toFixed(3));

const COLUMNS: Record<string, (trip: Trip) => string | null> = {
  opened_at: (trip) => trip.openedAt,
  closed_at: (trip) => trip.closedAt,
  symbol: (trip) => textCell(trip.symbol),
  mint: (trip) => trip.mint,
  launchpad: (trip) => trip.launchpad,
  wallet: (trip) => textCell(walletNameOf(trip)),
  paper: (trip) => String(trip.paper),
  invested_sol: (trip) => decimalCell(trip.investedLamports),
  fees_sol: (trip) => decimalCell(trip.feesLamports),
  realised_sol: (trip) => decimalCell(trip.realisedLamports),
  entry_market_cap_usd: (trip) => dollars(trip.entryMarketCapUsd),
  exit_market_cap_usd: (trip) => dollars(trip.exitMarketCapUsd),
  peak_market_cap_usd: (trip) => dollars(trip.peakMarketCapUsd),
  trough_market_cap_usd: (trip) => dollars(trip.troughMarketCapUsd),
  held_seconds: (trip) => seconds(heldMsOf(trip)),
  ending: (trip) => trip.ending,
  preset: (trip) => trip.preset?.toString() ?? null,
  rule: (trip) => textCell(trip.ruleLine),
  post_id: (trip) => textCell(trip.postId),
  post_author: (trip) => textCell(trip.postAuthor),
  post_to_fill_seconds: (trip) => seconds(trip.postDelayMs),
  note: (trip) => textCell(trip.note),
};

/** Saves every trip of the kind and the group on show, not only those that have been loaded. */
export async function saveTrips(): Promise<void> {
  const paper = showsPaper();
  const trips = await fetchTrips({ ...scope$.peek(), paper });
  if (trips.length === 0) return toast.info("There are no round trips to export");
  const { mode } = await queryClient.query({ ...instanceQuery, staleTime: "static" });
  const name = `mintwire-${mode}${paper ? "-paper" : ""}-journal-${dayOf(new Date())}.csv`;
  saveFile(name, "text/csv", csvOf(COLUMNS, trips));
  toast.success(`Exported ${counted(trips.length, "round trip")}`, { description: name });
}
