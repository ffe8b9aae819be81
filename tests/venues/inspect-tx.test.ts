import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { callRpc } from "../../practice/rpc";
import { World } from "../../practice/world";
import { runCommand } from "../support/command";
import { corpusPath, corpusTest } from "../support/corpus";
import { inspectInProcess } from "../support/inspect";
import { tempFolder } from "../support/temp-folder";
import { VirtualClock } from "../support/virtual-clock";
import { essentials, recordedTransactions } from "./support/mainnet";

const linesOf = (output: string) => output.split("\n").flatMap((line) => (line ? JSON.parse(line) : []));

function saved(content: string | Buffer) {
  const { path, remove } = tempFolder();
  onTestFinished(remove);
  const file = join(path, "saved.json");
  writeFileSync(file, content);
  return file;
}

corpusTest("prints a line for each action of a recorded transaction", () => {
  const chosen = recordedTransactions().filter(({ file }) => /3S2vFs|5gp7yz|3rggbK|5LzhiG/.test(file));
  expect(chosen).toHaveLength(4);
  for (const { file, actions } of chosen) {
    const { status, stdout } = inspectInProcess("tx", corpusPath("transactions", file));
    expect(status, file).toBe(0);
    expect(linesOf(stdout), file).toMatchObject(actions.map(essentials));
  }
});

test("reads a whole reply as PowerShell saves it, and a bare result", () => {
  const { chain, drills } = new World({ clock: new VirtualClock(), seed: 1, quiet: true });
  const { mint } = drills.launch({ symbol: "PEPE" });
  const [signature] = chain.recordsMentioning(mint).at(-1)!.transaction.signatures;
  const result = callRpc(chain, "getTransaction", [
    signature,
    { commitment: "confirmed", maxSupportedTransactionVersion: 0 },
  ]);
  const reply = `\ufeff${JSON.stringify({ jsonrpc: "2.0", id: 1, result }, null, 2)}\n`.replaceAll("\n", "\r\n");
  for (const { stdout } of [
    runCommand(["inspect", "tx", saved(Buffer.from(reply, "utf16le"))]),
    inspectInProcess("tx", saved(JSON.stringify(result))),
  ]) {
    expect(linesOf(stdout)).toMatchObject([{ kind: "create", venue: "pump", mint, symbol: "PEPE" }]);
  }
});

test.each([
  ['{"result":{"slot":', "not whole JSON"],
  ['{"result":null}', "did not have the transaction"],
  ['{"error":{"message":"Too many requests"}}', "Too many requests"],
  ['{"result":{"value":5}}', "not a getTransaction result"],
])("names what is wrong with %s", (content, cause) => {
  const { status, stdout, stderr } = inspectInProcess("tx", saved(content));
  expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
  expect(stderr).toContain(cause);
});
