import type { Outage } from "./outage";

export const OUTAGE_TITLES: Record<Outage, string> = {
  database: "The database (PostgreSQL) is away.",
  nats: "The link to the trading engine (NATS) is away.",
  engine: "The trading engine is away.",
};

export const refusedInOutage = (outage: Outage): string =>
  `${OUTAGE_TITLES[outage]} This request was not carried out. Try again in a moment.`;
