import type { Outage } from "../../protocol/outage";
import { value } from "./value";

/** The part of a scaled-out server that is away, as the server last said. */
export const outage$ = value<Outage | null>(null);
