import { z } from "zod";

/** The part of a scaled-out installation that is away. */
export const outageSchema = z.enum(["database", "nats", "engine"]);
export type Outage = z.infer<typeof outageSchema>;

export const OUTAGE_TITLES: Record<Outage, string> = {
  database: "The database (PostgreSQL) is away.",
  nats: "The link to the trading engine (NATS) is away.",
  engine: "The trading engine is away.",
};

export const refusedInOutage = (outage: Outage): string =>
  `${OUTAGE_TITLES[outage]} This request was not carried out. Try again in a moment.`;

/** Sent every second while it lasts. When it is over the socket is closed, and a new one is told everything afresh. */
export const outageMessages = [
  z.object({ type: z.literal("outage"), data: z.object({ outage: outageSchema }) }),
] as const;
