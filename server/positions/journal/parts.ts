import type { Journal } from "./journal";
import type { TripRecords } from "./trip-records";

export interface JournalParts {
  journal: Journal;
  tripRecords: TripRecords;
}
