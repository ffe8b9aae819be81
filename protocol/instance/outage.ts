import { z } from "zod";

/** The part of a scaled-out installation that is down. */
export const outageSchema = z.enum(["database", "nats", "engine"]);
export type Outage = z.infer<typeof outageSchema>;

/**
 * Sent every second during an outage. Afterwards the socket is closed, and the client reconnects to get the full state.
 */
export const outageMessages = [
  z.object({ type: z.literal("outage"), data: z.object({ outage: outageSchema }) }),
] as const;
