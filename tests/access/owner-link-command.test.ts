import { expect, onTestFinished, test } from "vitest";
import { callJson } from "../support/api-client";
import { runCommand, startCommand } from "../support/command";
import { startNet } from "../support/stack";
import { tempFolder } from "../support/temp-folder";
import { BOT_TOKEN } from "./support/telegram";

function dataFolder() {
  const folder = tempFolder();
  onTestFinished(folder.remove);
  return { DATA_DIR: folder.path };
}

async function start(args: string[], env: Record<string, string>, ready: RegExp) {
  const running = await startCommand(args, { PORT: "0", ...env }, ready);
  onTestFinished(async () => void (await running.stop()));
  return running;
}

async function follow(printed: string) {
  const [, origin, token] = /(http:\S+)\/login\?owner=(\S+)/.exec(printed) ?? [];
  return (await callJson(`${origin}/api/auth/owner`, "POST", { token })).body.user;
}

test("with a bot, start-up prints no link, and the command makes one while the server runs", async () => {
  const data = dataFolder();
  expect(runCommand(["owner-link"], data)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Start it first"),
  });
  const env = { ...(await startNet()).env, ...data, TELEGRAM_BOT_TOKEN: BOT_TOKEN };
  const server = await start(["--live"], env, /run: node \S+mintwire\.js owner-link/);
  expect(server.output()).not.toContain("owner=");
  expect((await follow(runCommand(["owner-link"], data).stdout)).account).toBe("owner");
});

test("practice on every interface prints an address that opens, and a link for other machines", async () => {
  const server = await start(["--quiet"], { ...dataFolder(), HOST: "0.0.0.0" }, /drills on port/);
  expect(server.output()).toContain("Open http://127.0.0.1:");
  expect((await follow(server.output())).account).toBe("practice");
});
