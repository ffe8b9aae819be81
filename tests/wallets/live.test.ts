import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startServer } from "../../cli/wiring/server";
import { apiClient } from "../support/api-client";
import { newKey } from "../support/funds-rig";
import { startStack } from "../support/stack";
import { strictLog } from "../support/strict-log";

const masterKey = () => randomBytes(32).toString("base64");

test("a wrong MASTER_KEY stops start-up and changes no byte; the right one still opens the wallet", async () => {
  const { config, signIn, close } = await startStack({ mode: "live", env: { MASTER_KEY: masterKey() } });
  const [ada, key] = [await signIn("ada"), newKey()];
  const { body: wallet } = await ada.call("POST", "/wallets", { walletName: "Main", privateKey: key.text });
  expect((await ada.call("POST", `/wallets/${wallet.id}/play-money`)).body.error).toMatch(/only in practice mode/);
  await close();

  // Opening a database at all rewrites the counters in SQLite's own header.
  const HEADER_BYTES = 100;
  const stored = () => ({
    files: readdirSync(config.dataFolder),
    data: readFileSync(join(config.dataFolder, "mintwire.db")).toString("base64", HEADER_BYTES),
  });
  const before = stored();
  await expect(startServer({ ...config, masterKey: masterKey() }, strictLog())).rejects.toThrow(
    "MASTER_KEY is not the key that this data was encrypted with. Nothing was changed.",
  );
  expect(stored()).toEqual(before);

  const again = await startServer(config, strictLog());
  onTestFinished(() => again.close());
  const { body } = await apiClient(again.url, ada.token).call("POST", `/wallets/${wallet.id}/export`);
  expect(body.privateKey).toBe(key.text);
});
