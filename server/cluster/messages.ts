import type { IncomingHttpHeaders, OutgoingHttpHeaders } from "node:http";
import type { Instance } from "../../protocol/instance/instance";

export const EVERY_API = "mintwire.api.all";
export const apiSubject = (id: string): string => `mintwire.api.${id}`;
export const engineSubject = (id: string): string => `mintwire.engine.${id}`;

export const BEAT_MS = 500;
/**
 * Silence is counted in the listener's own heartbeats, so that a pause in the listener is not blamed on the other side.
 */
export const MOST_MISSED_BEATS = 6;

export interface ActiveBeat {
  kind: "active";
  /** New for each term and each connection to the bus, so that under one id no message is ever missing. */
  engine: string;
  epoch: number;
  /**
   * The engine's monotonic time. API processes echo it, so the engine can tell a message's age without synchronised
   * clocks.
   */
  at: number;
  telegram: Instance["signIn"]["telegram"];
}

export type Beat = ActiveBeat | { kind: "ended"; engine: string } | { kind: "standby"; hasDatabase: boolean };

export interface HttpRequest {
  method: string;
  url: string;
  headers: IncomingHttpHeaders;
  remoteAddress: string;
  payload: Buffer | undefined;
}

export interface HttpReply {
  status: number;
  headers: OutgoingHttpHeaders;
  body: Buffer;
}

/**
 * A request that the engine answers. The engine checks a socket's token itself, and never trusts an API process to name
 * the caller.
 */
export type Question = { kind: "http"; request: HttpRequest } | { kind: "admit"; socket: number; token: string };

export type Statement =
  { kind: "beat" } | { kind: "opened" | "closed"; socket: number } | { kind: "frame"; socket: number; text: string };

export type ToEngine = { api: string; heardAt: number } & (Statement | (Question & { id: number }));

export type ToApi =
  | { kind: "reply"; id: number; reply: HttpReply }
  | { kind: "send"; sockets: number[]; text: string }
  | { kind: "close"; socket: number; code: number; reason: string };

/** The WebSocket code for "service restart". */
export const CONNECT_AGAIN = [1_012, "Connect again"] as const;
