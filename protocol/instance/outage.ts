import { z } from "zod";

/** The part of a scaled-out installation that is down. */
export const outageSchema = z.enum(["database", "nats", "engine"]);
export type Outage = z.infer<typeof outageSchema>;

export const OUTAGE_TITLES: Record<Outage, string> = {
  database: "The database (PostgreSQL) is away.",
  nats: "The link to the trading engine (NATS) is away.",
  engine: "The trading engine is away.",
};

export const refusedInOutage = (outage: Outage): string =>
  `${OUTAGE_TITLES[outage]} This request was not carried out. Try again in a moment.`;

/**
 * Sent every second during an outage. Afterwards the socket is closed, and the client reconnects to get the full state.
 */
export const outageMessages = [
  z.object({ type: z.literal("outage"), data: z.object({ outage: outageSchema }) }),
] as const;
