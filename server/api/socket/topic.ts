import type { Cancel } from "../../../protocol/base/clock";
import type { ClientMessage } from "../../../protocol/socket";
import type { Services } from "../services";
import type { Client } from "./client";
import type { Clients } from "./clients";

type Method = ClientMessage["method"];
export type Handler<Name extends Method> = (
  message: Extract<ClientMessage, { method: Name }>,
  client: Client,
) => void | Promise<void>;
export type Handlers = { [Name in Method]?: Handler<Name> };

/** One subject of the socket: what it pushes, what a new client is told of it, and the methods that it answers. */
export type Topic = (
  services: Services,
  clients: Clients,
) => { stop: Cancel; greet?: (client: Client) => void | Promise<void>; handlers?: Handlers };
