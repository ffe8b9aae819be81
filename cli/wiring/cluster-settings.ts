import { z } from "zod";
import type { NatsAddress } from "../../server/cluster/nats-bus";
import type { Environment } from "../environment";
import { readSettings } from "../settings";

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    // A password with a bare "%" in it.
    return text;
  }
}

function toNatsAddress({ protocol, host, username, password }: URL): NatsAddress {
  const credentials = password ? { user: decoded(username), pass: decoded(password) } : { token: decoded(username) };
  return { servers: host, ...credentials, ...(protocol === "tls:" && { tls: {} }) };
}

const schema = z.object({
  DATABASE_URL: z
    .string()
    // With an empty host, which names a local socket, it is no URL by the web's rules.
    .refine(
      (url) => /^postgres(ql)?:\/\//i.test(url) && URL.canParse(url.replace("@/", "@localhost/")),
      "must be like postgres://user:password@host:5432/database, with any / ? # in the password percent-encoded",
    )
    .optional(),
  NATS_URL: z
    .url({ protocol: /^(nats|tls)$/, error: "must be like nats://user:password@host:4222, or begin with tls://" })
    .transform((url) => new URL(url))
    .refine(({ username }) => username !== "", "must hold credentials, as in nats://user:password@host:4222")
    .transform(toNatsAddress)
    .optional(),
});

export type ClusterSettings = z.output<typeof schema>;
export type Role = "api" | "engine";

export function readClusterSettings(environment: Environment, role?: Role): ClusterSettings {
  const settings = readSettings(schema, environment);
  if (role && !settings.NATS_URL) throw new Error(`--role ${role} needs NATS_URL.`);
  if (role === "api" && environment.MASTER_KEY !== undefined)
    throw new Error("An API process must not hold the master key. Remove MASTER_KEY from its settings.");
  if (role !== "api" && settings.NATS_URL && !settings.DATABASE_URL)
    throw new Error("An engine on NATS needs DATABASE_URL, since its lease is kept in PostgreSQL.");
  return settings;
}
