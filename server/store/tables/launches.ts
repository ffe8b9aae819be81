import type { Launchpad } from "../../../protocol/market/coin";

/** Times are Unix seconds, since this table has more rows than any other and text would make it a fifth larger. */
export interface LaunchesTable {
  mint: string;
  developer: string;
  symbol: string;
  launchpad: Launchpad | null;
  /** The highest market cap that was seen. Null for a coin that is quoted in anything but SOL or dollars. */
  peak: number | null;
  peak_unit: "SOL" | "USD" | null;
  /** 1 once it has been seen to graduate. */
  graduated: number;
  launched_at: number;
  /** The first sale that was heard from the developer's wallet. */
  sold_at: number | null;
  /** Every trade from the launch up to this time was heard. 0 if none was. */
  heard_until: number;
}

export interface LaunchTables {
  launches: LaunchesTable;
}
