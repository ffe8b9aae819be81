import { expect, test } from "vitest";
import { createLog } from "../../server/base/log";
import { secretsIn } from "../../server/base/redaction";

function logged(write: (log: ReturnType<typeof createLog>) => void, settings = {}) {
  const lines: string[] = [];
  write(createLog("debug", { write: (line) => void lines.push(line) }, secretsIn(settings)));
  return lines.join("");
}

test.each([
  ["MASTER_KEY", "c2VjcmV0+c2VjcmV0/c2VjcmV0c2VjcmV0c2VjcmV0c2U=", "c2VjcmV0+c2VjcmV0/c2VjcmV0c2VjcmV0c2VjcmV0c2U="],
  ["X_BEARER_TOKEN", "AAAA%2Bbbbb%3Dcccc", "AAAA+bbbb=cccc"],
  ["WEBHOOK_SECRET", 'quo"ted\\secret', 'quo"ted\\secret'],
  ["JITO_AUTH", "jito-uuid-value", "jito-uuid-value"],
  ["SOLANA_RPC_URL", "https://one.test,https://two.test/?api-key=inthequery", "inthequery"],
  ["SOLANA_WS_URL", "wss://node.test/v2/inthepath0123456/", "inthepath0123456"],
  ["DATABASE_URL", "postgres://mintwire:p%40ssword@db.test/mintwire", "p@ssword"],
  ["DATABASE_URL", "postgres://mintwire:onasocket@/mintwire", "onasocket"],
  ["NATS_URL", "nats://natstoken@bus.test:4222", "natstoken"],
])("the secret in %s is hidden wherever it turns up", (name, value, secret) => {
  const error = new Error(`refused ${secret}`, { cause: new Error(`because of ${value}`) });
  const line = logged((log) => log.error({ err: error, deep: [{ note: secret }] }, `saw ${secret}`), { [name]: value });
  expect(line).not.toContain(JSON.stringify(secret).slice(1, -1));
  expect(JSON.parse(line)).toMatchObject({
    msg: "saw [redacted]",
    deep: [{ note: "[redacted]" }],
    err: { stack: expect.stringMatching(/^Error: refused \[redacted\]\n +at /) },
  });
});

test.each([
  ["Authorization: Bearer abcdefgh12345", "Authorization: Bearer [redacted]"],
  ["GET /api/socket?token=abc&x=1", "GET /api/socket?token=[redacted]&x=1"],
  ["/login?owner=abc", "/login?owner=[redacted]"],
  ["key mw_0123456789abcdefXYZ_- refused", "key [redacted] refused"],
  ["eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln expired", "[redacted] expired"],
  [`/bot123456789:${"A".repeat(35)}/getMe`, "/bot[redacted]/getMe"],
  ["postgres://me:p@ss@db.test/x", "postgres://[redacted]@db.test/x"],
  ["cookie mintwire_live=abc.def; other=1", "cookie mintwire_live=[redacted]; other=1"],
])("a token is known by its shape: %s", (text, shown) => {
  expect(JSON.parse(logged((log) => log.info(text))).msg).toBe(shown);
});

test("fields are hidden by name at any depth, and what an operator needs is left", () => {
  const useful = { signature: "5".repeat(88), tokenAddress: "So111", code: "ECONNRESET", path: "/data/mintwire/live" };
  const fields = { a: { b: { privateKey: [1, 2], headers: { Authorization: "x" } } }, masterKey: Buffer.of(1) };
  const line = logged((log) => log.child({ accessToken: "x" }).info({ ...fields, ...useful }), {
    DATABASE_URL: "postgres://mintwire:hunter22@db.test/mintwire",
  });
  expect(JSON.parse(line)).toMatchObject({
    a: { b: { privateKey: "[redacted]", headers: { Authorization: "[redacted]" } } },
    masterKey: "[redacted]",
    accessToken: "[redacted]",
    ...useful,
  });
});
