import type { ServerStatus } from "../../protocol/instance/instance";
import { outage$ } from "./outage";
import { value } from "../ui/value";

export const connection$ = value<"disconnected" | "connecting" | "connected">("disconnected");
/** The server has gone silent, or a try at reconnecting has failed. A drop that mends at once does not count. */
export const unreachable$ = value(false);
export const roundTripMs$ = value<number | null>(null);
export const serverStatus$ = value<ServerStatus | null>(null);

/** Whether what the server last said still holds. In an outage or a hang the socket may be open, but brings no news. */
export const isLive = (): boolean => connection$.get() === "connected" && outage$.get() === null && !unreachable$.get();
