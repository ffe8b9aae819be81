import type { Outage } from "../../protocol/instance/outage";
import { value } from "../ui/value";

/** The part of a scaled-out server that is down, as the server last reported. */
export const outage$ = value<Outage | null>(null);

/** The engine runs exits without NATS, but not without its database. */
export const exitsWait = (): boolean => outage$.get() === "database" || outage$.get() === "engine";
