import { readFileSync } from "node:fs";
import { z } from "zod";
import { percentDecoded } from "../../server/base/redaction";
import type { NatsServer } from "../../server/cluster/nats-connection";
import type { Environment } from "../settings/environment";
import { readSettings } from "../settings/settings";

const NATS_FORM = "must be like nats://user:password@host:4222, or begin with tls://, with commas between servers";
const natsUrl = z.url({ protocol: /^(nats|tls)$/, error: NATS_FORM });
const hasCredentials = ({ username }: URL): boolean => username !== "";

/** As in NATS's own clients, a server after the first may omit its scheme. A comma in a password is no separator. */
function splitServers(list: string): string[] {
  return list
    .trim()
    .split(/\s*,\s*(?=\w+:\/\/|[^@]*?(?:,\s*\w+:\/\/|$))/)
    .filter(Boolean)
    .map((server, index) => (index === 0 || server.includes("://") ? server : `nats://${server}`));
}

/** A server with no credentials takes the first ones in the list, and one `tls://` holds for all. */
function toNatsServers(urls: URL[]): NatsServer[] {
  const needsTls = urls.some(({ protocol }) => protocol === "tls:");
  return urls.map((url) => {
    const { username, password } = [url, ...urls].find(hasCredentials) ?? url;
    const credentials = password
      ? { user: percentDecoded(username), pass: percentDecoded(password) }
      : { token: percentDecoded(username) };
    return { host: url.host, ...credentials, needsTls };
  });
}

function certificatesIn(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}

export const clusterSettingsSchema = z.object({
  DATABASE_URL: z
    .string()
    // An empty host means a local socket, but `URL` rejects it.
    .refine(
      (url) => /^postgres(ql)?:\/\//i.test(url) && URL.canParse(url.replace("@/", "@localhost/")),
      "must be like postgres://user:password@host:5432/database, with any / ? # in the password percent-encoded",
    )
    .optional(),
  NATS_URL: z
    .string()
    .transform(splitServers)
    .pipe(z.array(natsUrl).min(1, NATS_FORM))
    .transform((urls) => urls.map((url) => new URL(url)))
    .refine((urls) => urls.some(hasCredentials), "must hold credentials, as in nats://user:password@host:4222")
    .transform(toNatsServers)
    .optional(),
  NATS_CA: z
    .string()
    .transform(certificatesIn)
    .refine((text) => text.includes("BEGIN CERTIFICATE"), "must name a file that holds a certificate in PEM form")
    .optional(),
});

export type ClusterSettings = z.output<typeof clusterSettingsSchema>;
export type Role = "api" | "engine";

export function readClusterSettings(environment: Environment, role?: Role): ClusterSettings {
  const settings = readSettings(clusterSettingsSchema, environment);
  if (role && !settings.NATS_URL) throw new Error(`--role ${role} needs NATS_URL.`);
  if (role === "api" && environment.MASTER_KEY !== undefined)
    throw new Error("An API process must not hold the master key. Remove MASTER_KEY from its settings.");
  if (role !== "api" && settings.NATS_URL && !settings.DATABASE_URL)
    throw new Error("An engine on NATS needs DATABASE_URL, since its lease is kept in PostgreSQL.");
  return { ...settings, NATS_URL: settings.NATS_URL?.map((server) => ({ ...server, ca: settings.NATS_CA })) };
}
