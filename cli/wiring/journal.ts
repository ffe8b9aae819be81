import { Journal } from "../../server/positions/journal/journal";
import type { JournalParts } from "../../server/positions/journal/parts";
import { TripRecords } from "../../server/positions/journal/trip-records";
import type { Given, Wired } from "./infrastructure";

/** Wired after automation, so that a stop hears of a price before it is recorded. */
export async function wireJournal(
  given: Given<"wallets" | "positionStore" | "prices" | "solPrice">,
): Promise<Wired<JournalParts>> {
  const { db, wallets, positionStore, prices, solPrice, clock, log } = given;
  const records = new TripRecords({ db, wallets, positionStore, prices, solPrice, clock, log });
  await records.load();
  const journal = new Journal({ db, wallets, positionStore, records, clock, log });
  return { parts: { journal, tripRecords: records }, running: [records, journal] };
}
