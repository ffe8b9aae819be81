import { expect, onTestFinished, test } from "vitest";
import { callJson } from "../support/api-client";
import { runCommand, startCommand } from "../support/command";
import { tempFolder } from "../support/temp-folder";

test("the doctor passes a sound set-up, and says what to mend in a broken one without repeating a secret", async () => {
  const folder = tempFolder();
  onTestFinished(folder.remove);
  const net = await startCommand(["practice-net", "--port", "0", "--quiet"], {}, /is at (\S+)\. /);
  onTestFinished(async () => void (await net.stop()));
  const env = { ...(await callJson(`${net.match[1]}/drill/env`)).body, DATA_DIR: folder.path };

  expect(runCommand(["doctor", "--live"], env)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/ok +Solana node 1: at slot \d+/),
  });
  const broken = { X_BEARER_TOKEN: "hunter2", MASTER_KEY: "hunter2", SOLANA_RPC_URL: `${net.match[1]}/hunter2` };
  const { status, stdout } = runCommand(["doctor", "--live"], { ...env, ...broken });
  expect(status).toBe(1);
  expect(stdout.split("\n").filter((line) => line.startsWith("MEND"))).toEqual([
    "MEND  Master key: MASTER_KEY must be 32 bytes in base64.",
    "MEND  Solana node 1: The Solana node answered 404.",
    "MEND  X: X answered 401. Check X_BEARER_TOKEN.",
  ]);
  expect(stdout).not.toContain("hunter2");
  expect(runCommand(["doctor", "--live"], { DATA_DIR: folder.path }).stdout).toMatch(
    /MEND {2}Settings: SOLANA_RPC_URL is needed/,
  );
});

test("a wrong flag, command or setting gets one line", () => {
  const folder = tempFolder();
  onTestFinished(folder.remove);
  const complaint = (args: string[], env = {}) => runCommand(args, { DATA_DIR: folder.path, ...env }).stderr;
  expect(complaint(["--lve"])).toBe("mintwire: Unknown option '--lve'. Try mintwire --help.\n");
  expect(complaint(["trade"])).toBe('mintwire: There is no command "trade". Try mintwire --help.\n');
  expect(complaint(["--quiet"], { PORT: "many" })).toBe("mintwire: PORT must be a whole number from 0 to 65535.\n");
});
