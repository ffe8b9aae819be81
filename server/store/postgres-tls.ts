import { messageOf } from "../../protocol/base/errors";
import { certificateFault } from "../base/certificate-faults";

const REMEDIES = {
  authority:
    "Add sslrootcert=/path/to/ca.pem. To encrypt without checking the server, as psql's sslmode=require does, set sslmode=no-verify.",
  name: "Use a name that it lists, or set sslmode=verify-ca and sslrootcert to check only who signed it.",
};

/**
 * Makes the TLS verification mode explicit, since the driver's next version stops verifying under `require`. Anyone who
 * could pose as the database could change what the engine trades, so verification is turned off only on request.
 */
export function withTlsSpeltOut(url: string): string {
  const query = new URLSearchParams(/\?(.*)/.exec(url)?.[1]);
  const mode = query.get("sslmode") ?? "";
  const authority = query.get("sslrootcert");
  // The driver takes the last of a repeated parameter. It would read psql's word "system" as a file's name.
  if (authority === "system") return `${url}&sslrootcert=&sslmode=verify-full`;
  if (query.get("uselibpqcompat") === "true") return url;
  if (mode === "verify-ca" && authority) return `${url}&uselibpqcompat=true`;
  return ["allow", "prefer", "require", "verify-ca"].includes(mode) ? `${url}&sslmode=verify-full` : url;
}

/** The cause and the remedy, if a connection failed over TLS. */
export function tlsFault(error: unknown): string | undefined {
  const message = messageOf(error);
  if ((error as NodeJS.ErrnoException).syscall === "open")
    return `A file cannot be read (${message}). Check sslrootcert, sslcert and sslkey.`;
  if (message.includes("does not support SSL"))
    return "The server does not offer TLS. Turn it on there, or on a private network set sslmode=disable.";
  if (/pg_hba\.conf.*(no encryption|SSL off)/.test(message))
    return "The server takes only TLS, or nothing, from this machine and user. Set sslmode=verify-full, or check pg_hba.conf.";
  if (message.includes("client certificate"))
    return "The server asks for a client certificate. Add sslcert and sslkey.";
  return certificateFault(error, REMEDIES);
}
