import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { BOT_TOKEN, dataDir, deadService, installLive, serve } from "../operations/support";
import { runCommand, startCommand } from "../support/command";
import { startNet } from "../support/stack";
import { finishCommand } from "./support";

const linesOf = (stdout: string, verdict: string) =>
  stdout.split("\n").flatMap((line) => (line.startsWith(verdict) ? line.slice(6) : []));

test("the doctor passes a sound set-up, and says what to mend in a broken one without repeating a secret", async () => {
  const telegram = await serve((request, response) => {
    const known = request.url === `/bot${BOT_TOKEN}/getMe`;
    response.writeHead(known ? 200 : 401).end(JSON.stringify(known ? { result: { username: "my_bot" } } : {}));
  });
  const { env, server } = await installLive({ TELEGRAM_API_URL: telegram, TELEGRAM_BOT_TOKEN: BOT_TOKEN });
  await server.close();
  const database = () => readFileSync(join(env.DATA_DIR, "live/mintwire.db"), "base64");
  const before = database();

  const sound = await finishCommand(["doctor", "--live"], env);
  expect([sound.status, linesOf(sound.stdout, "MEND")]).toEqual([0, []]);
  expect(linesOf(sound.stdout, "ok")).toEqual(
    expect.arrayContaining([
      "Database: is sound",
      "Master key: opens the database",
      expect.stringMatching(/^Solana node 1: at slot \d+, on a network that is not mainnet/),
      expect.stringMatching(/^SOL price: \$\d/),
      expect.stringMatching(/^Telegram bot: @my_bot/),
      "Jito: answers",
      "Jupiter: prices SOL",
    ]),
  );

  const dead = await deadService();
  const quoting = await serve((_, response) => response.end('{"error":{"message":"bad key hunter22"}}'));
  const { status, stdout } = await finishCommand(["doctor", "--live"], {
    ...env,
    ...Object.fromEntries(["JITO_URL", "JITO_TIP_URL", "JUPITER_URL", "IPFS_GATEWAYS"].map((name) => [name, dead])),
    SOLANA_RPC_URL: `${quoting}/?api-key=hunter22`,
    PORT: new URL(dead).port,
    MASTER_KEY: Buffer.alloc(32, 1).toString("base64"),
    MIN_FREE_DISK_MB: "1000000000",
    X_BEARER_TOKEN: "hunter22",
    TELEGRAM_BOT_TOKEN: "1:hunter22",
    TREASURY_ADDRESS: "hunter22",
    NATS_URL: dead.replace("http://", "nats://hunter22@"),
  });
  expect(status).toBe(1);
  expect(linesOf(stdout, "MEND").map((line) => line.split(":")[0])).toEqual(
    expect.arrayContaining(
      "Settings,Disk,Master key,Port,Solana node 1,SOL price,Jito,Jito's tips,Jupiter,IPFS gateway 1,Telegram bot".split(
        ",",
      ),
    ),
  );
  expect(stdout).toMatch(/MEND {2}X.*X_BEARER_TOKEN/);
  expect(stdout).not.toContain("hunter22");
  expect(database()).toBe(before);
});

test("a first live run makes the master key, says what to back up, and names every wrong setting at once", async () => {
  const env = { ...(await startNet()).env, DATA_DIR: dataDir(), PORT: "0" };
  const keyFile = join(env.DATA_DIR, "live/master.key");
  const wrong = { SOLANA_RPC_URL: "", TELEGRAM_OWNER_ID: "@me", JUPITER_REQUESTS_PER_MINUTE: "lots" };
  const { status, stdout, stderr } = await finishCommand(["--live"], { ...env, ...wrong });
  expect(status).toBe(1);
  expect(stderr).toMatch(
    /^mintwire: SOLANA_RPC_URL is needed.* TELEGRAM_OWNER_ID .* JUPITER_REQUESTS_PER_MINUTE .*\n$/,
  );
  expect(stdout).toMatch(/Back up[^]*TELEGRAM_BOT_TOKEN: no Telegram alerts/);
  expect(stdout).toContain(keyFile);
  expect(statSync(keyFile).mode & 0o777).toBe(0o600);
  const key = readFileSync(keyFile, "utf8");

  const running = await startCommand(["--live"], env, /owner-link/);
  onTestFinished(async () => void (await running.stop()));
  expect(running.output()).toContain(keyFile);
  expect(readFileSync(keyFile, "utf8")).toBe(key);
  expect(stdout + running.output()).not.toContain(key.trim());
});

test("a wrong flag, command, setting or port gets one line", async () => {
  const DATA_DIR = dataDir();
  const net = await startNet();
  const complaint = (args: string[], env = {}) => runCommand(args, { ...net.env, DATA_DIR, ...env }, DATA_DIR).stderr;
  expect(complaint(["--lve"])).toMatch(/^mintwire: Unknown option '--lve'. Try node \S+mintwire.js --help.\n$/);
  expect(complaint(["trade"])).toMatch(/^mintwire: There is no command "trade". Try node \S+ --help.\n$/);
  expect(complaint(["--live"], { PORT: "many" })).toBe("mintwire: PORT must be a whole number from 0 to 65535.\n");
  const { port: PORT } = new URL(await deadService());
  expect(complaint(["--live"], { PORT })).toBe(
    `mintwire: Port ${PORT} is in use. Stop what holds it, or choose another port.\n`,
  );
  expect(complaint([], { DATA_DIR: process.execPath })).toMatch(/^mintwire: The data folder .* Check DATA_DIR\.\n$/);
});
