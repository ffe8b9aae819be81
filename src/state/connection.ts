import type { ServerStatus } from "../../protocol/instance";
import { value } from "./value";

export const connection$ = value<"disconnected" | "connecting" | "connected">("disconnected");
export const roundTripMs$ = value<number | null>(null);
export const serverStatus$ = value<ServerStatus | null>(null);
