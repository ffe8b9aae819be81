import { expect, test } from "vitest";
import { misspeltSettings } from "../../cli/settings/misspelt-settings";
import { settingsFor } from "../../practice/practice-net";

test.each([
  ["X_DAILY_CAP", "X_DAILY_CAP_USD"],
  ["MASTERKEY", "MASTER_KEY"],
  ["RPC_URL", "SOLANA_RPC_URL"],
  ["TWITTER_BEARER_TOKEN", "X_BEARER_TOKEN"],
  ["TELEGRAM_TOKEN", "TELEGRAM_BOT_TOKEN"],
])("%s is pointed to %s", (name, meant) => {
  expect(misspeltSettings([name])).toEqual([`${name} is not a setting, and is ignored. Did you mean ${meant}?`]);
});

test("settings, another program's names and a key on a line of its own are passed over", () => {
  const settings = [...Object.keys(settingsFor("http://127.0.0.1")), "DATA_DIR", "NATS_URL", "TELEGRAM_OWNER_ID"];
  expect(misspeltSettings([...settings, "NODE_ENV", "Q2HHBMDLTWVQBGVHC2VJAGFUZ2VTZVBSZWFZZTEYMZQ"])).toEqual([]);
});
