import { sql } from "kysely";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { clusterChecks } from "../../cli/doctor/cluster-checks";
import { readClusterSettings } from "../../cli/wiring/cluster-settings";
import { systemClock } from "../../protocol/base/clock";
import { NatsBus } from "../../server/cluster/nats-bus";
import { Postgres } from "../../server/store/postgres";
import { strictLog } from "../support/strict-log";
import { tempFolder } from "../support/temp-folder";
import { makeAuthority } from "./support/certificates";
import { startNats, startPostgres } from "./support/servers";

const folder = tempFolder();
afterAll(folder.remove);
const ours = makeAuthority(folder.path, "ours");
const another = makeAuthority(folder.path, "another");

describe("NATS", () => {
  async function start(options?: Parameters<typeof startNats>[0]) {
    const nats = await startNats(options);
    onTestFinished(() => nats.remove());
    const url = nats.urlFor("engine");
    return { ...nats, url, tlsUrl: url.replace("nats:", "tls:"), host: new URL(url).host };
  }

  async function open(NATS_URL: string, NATS_CA?: string) {
    const { NATS_URL: servers } = readClusterSettings({ NATS_URL, NATS_CA }, "api");
    const bus = await NatsBus.open(servers!, systemClock, strictLog());
    onTestFinished(() => bus.close());
    return bus;
  }

  test("a certificate is checked against the IP address or the name that was given", async () => {
    const byAddress = await start({ tls: ours.issue("IP:127.0.0.1") });
    const byName = await start({ tls: ours.issue("DNS:localhost") });
    const urls = [byAddress.tlsUrl, byAddress.url, byName.tlsUrl.replace("127.0.0.1", "localhost"), byName.tlsUrl];
    for (const url of urls) expect((await open(url, ours.file)).up, url).toBe(true);
  });

  test("a certificate that cannot be trusted, or none, stops the start and says what to set", async () => {
    const secure = await start({ tls: ours.issue("IP:127.0.0.1") });
    const misnamed = await start({ tls: ours.issue("DNS:nats.test") });
    const plain = await start();
    for (const [url, ca, remedy] of [
      [secure.tlsUrl, undefined, /not signed by .* Set NATS_CA/],
      [secure.url, another.file, /not signed by .* Set NATS_CA/],
      [misnamed.tlsUrl, ours.file, /is for another name.*NATS_URL.*nats\.test/],
      [misnamed.url, ours.file, /is for another name/],
      [plain.tlsUrl, undefined, /does not offer TLS.*nats:\/\//],
      [plain.url, `${ours.file}.missing`, /^NATS_CA must name a file/],
    ] as const)
      await expect(open(url, ca), url).rejects.toThrow(remedy);
  });

  test("of a list of servers, the first that answers is used, and the next when that one goes", async () => {
    const [first, second] = [await start(), await start()];
    const bus = await open(`${first.url}, ${second.url}`);
    const heard: unknown[] = [];
    bus.subscribe("mintwire.test", (message) => heard.push(message));
    await first.stop();
    const sender = await open(`${first.url},${second.host}`);
    await expect.poll(() => (sender.publish("mintwire.test", "hello"), heard)).toContain("hello");

    await second.stop();
    const checks = clusterChecks({
      NATS_URL: `${first.url},${second.url}`,
      DATABASE_URL: process.env.TEST_POSTGRES_URL,
    });
    const [, check] = checks.find(([name]) => name === "NATS 2")!;
    await expect(check()).rejects.toThrow(/connection refused.*NATS_URL/);
  });

  test("a list is read as NATS's own clients read it, and a password may hold a comma", () => {
    const read = (NATS_URL: string) => readClusterSettings({ NATS_URL }, "api").NATS_URL;
    expect(read("nats://me:a,b@one:1,two:2, tls://token@[::1]:3")).toMatchObject([
      { host: "one:1", user: "me", pass: "a,b", needsTls: true },
      { host: "two:2", user: "me", pass: "a,b", needsTls: true },
      { host: "[::1]:3", token: "token", needsTls: true },
    ]);
    expect(() => read("nats://me:secret@one:1,http://two")).toThrow(/^NATS_URL must be like/);
  });
});

describe("PostgreSQL with a private certificate", () => {
  let postgres: Awaited<ReturnType<typeof startPostgres>>;
  beforeAll(async () => {
    postgres = await startPostgres({ fsync: false, tls: ours.issue("IP:127.0.0.1") });
    return () => postgres.remove();
  });

  async function isEncrypted(url: string) {
    const { db } = await Postgres.connect(url);
    const { rows } = await sql<{ ssl: boolean }>`select ssl from pg_stat_ssl where pid = pg_backend_pid()`.execute(db);
    await db.destroy();
    return rows[0]!.ssl;
  }
  /** The certificate is for 127.0.0.1 alone. */
  const at = (host: string, query: string) =>
    `${postgres.url.replace("127.0.0.1", host)}?${query.replace("OURS", ours.file).replace("ANOTHER", another.file)}`;

  test.each([
    ["127.0.0.1", "sslmode=require&sslrootcert=OURS"],
    ["127.0.0.1", "sslmode=verify-full&sslrootcert=OURS"],
    ["127.0.0.1", "sslrootcert=OURS"],
    ["localhost", "sslmode=verify-ca&sslrootcert=OURS"],
    ["localhost", "sslmode=no-verify"],
    ["localhost", "sslmode=require&uselibpqcompat=true"],
  ])("at %s, %s connects over TLS", async (host, query) => {
    expect(await isEncrypted(at(host, query))).toBe(true);
  });

  test.each([
    ["127.0.0.1", "sslmode=require", /not signed by .*sslrootcert=.*sslmode=no-verify/],
    ["127.0.0.1", "sslmode=prefer", /not signed by .*sslrootcert=/],
    ["127.0.0.1", "sslmode=allow", /not signed by .*sslrootcert=/],
    ["127.0.0.1", "sslmode=verify-ca", /not signed by .*sslrootcert=/],
    ["127.0.0.1", "sslmode=verify-ca&sslrootcert=ANOTHER", /not signed by .*sslrootcert=/],
    ["127.0.0.1", "sslmode=verify-full&sslrootcert=system", /not signed by .*sslrootcert=/],
    ["localhost", "sslmode=verify-full&sslrootcert=OURS", /for another name.*sslmode=verify-ca/],
    ["localhost", "sslmode=require&sslrootcert=OURS", /for another name.*sslmode=verify-ca/],
    ["127.0.0.1", "sslmode=require&sslrootcert=OURS.missing", /cannot be read.*sslrootcert/],
    ["127.0.0.1", "sslmode=disable", /takes only TLS.*sslmode=verify-full/],
    ["127.0.0.1", "", /takes only TLS.*sslmode=verify-full/],
  ])("at %s, %s is refused with what to set", async (host, query, remedy) => {
    const { message } = await Postgres.connect(at(host, query)).catch((error) => error);
    expect(message).toMatch(/^PostgreSQL cannot be used with this DATABASE_URL/);
    expect(message).toMatch(remedy);
    expect(message).not.toContain(new URL(postgres.url).password);
  });

  test("a server with no TLS is never used in the clear unasked", async () => {
    const url = process.env.TEST_POSTGRES_URL;
    for (const mode of ["prefer", "require"])
      await expect(isEncrypted(`${url}?sslmode=${mode}`)).rejects.toThrow(/does not offer TLS.*sslmode=disable/);
    expect(await isEncrypted(`${url}?sslmode=disable`)).toBe(false);
  });
});
