import { checkServerIdentity, type ConnectionOptions as TlsOptions } from "node:tls";
import { AuthorizationError, connect, type NatsConnection } from "@nats-io/transport-node";
import { messageOf } from "../../protocol/base/errors";
import { certificateFault } from "../base/certificate-faults";

export interface NatsServer {
  /** With its port. */
  host: string;
  user?: string;
  pass?: string;
  token?: string;
  /** If not, TLS is still used where the server offers it. */
  needsTls: boolean;
  /** The certificates, as PEM, of the authorities to trust in place of the usual ones. */
  ca?: string;
}

/** A connection error that retrying cannot fix. */
export class Misconfigured extends Error {}

// The client's own reconnection would send what was published meanwhile, and a late order is worse than none.
const OPTIONS = { name: "mintwire", reconnect: false, timeout: 3_000, pingInterval: 1_000, maxPingOut: 3 };
const REMEDIES = {
  authority: "Set NATS_CA to the file with its authority's certificate.",
  name: "Put a name that it lists in NATS_URL, or issue one for this address.",
};

const offersNoTls = (error: unknown): boolean => messageOf(error).includes("does not support 'tls'");

/** Left to itself, the client checks a server at any IP address against the name "localhost". */
function tlsFor({ host, ca }: NatsServer): Pick<TlsOptions, "checkServerIdentity"> & { ca?: string } {
  const name = new URL(`nats://${host}`).hostname.replace(/^\[|\]$/g, "");
  const isLoopback = name === "127.0.0.1" || name === "::1";
  return {
    ca,
    checkServerIdentity: (_, certificate) =>
      isLoopback && !checkServerIdentity("localhost", certificate) ? undefined : checkServerIdentity(name, certificate),
  };
}

function faultOf(error: unknown): string | undefined {
  if (error instanceof AuthorizationError) return "It refused the credentials in NATS_URL.";
  if (offersNoTls(error)) return "It does not offer TLS. Turn that on there, or on a private network use nats://.";
  return certificateFault(error, REMEDIES);
}

async function connectTo(server: NatsServer): Promise<NatsConnection> {
  const { host, user, pass, token, needsTls } = server;
  const options = { ...OPTIONS, servers: host, user, pass, token };
  // The client takes TLS options only as a demand for TLS, so a server without it needs a second try.
  return connect({ ...options, tls: tlsFor(server) }).catch((error: unknown) => {
    if (needsTls || !offersNoTls(error)) throw error;
    return connect({ ...options, tls: null });
  });
}

/** Connects to the first server that can be used. Rejects with `Misconfigured` if any refusal was of that kind. */
export async function connectToAny(servers: readonly NatsServer[]): Promise<NatsConnection> {
  const faults: string[] = [];
  const absences: string[] = [];
  for (const [index, server] of servers.entries()) {
    const name = servers.length > 1 ? `NATS server ${index + 1}` : "The NATS server";
    try {
      const connection = await connectTo(server);
      if (connection.info?.auth_required) return connection;
      await connection.close();
      faults.push(`${name} lets anyone in. Give it an authorization block.`);
    } catch (error) {
      const fault = faultOf(error);
      if (fault === undefined) absences.push(`${name} cannot be reached (${messageOf(error)}).`);
      else faults.push(`${name} cannot be used. ${fault}`);
    }
  }
  throw faults.length > 0 ? new Misconfigured([...faults, ...absences].join(" ")) : new Error(absences.join(" "));
}
