import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { runCommand } from "../support/command";
import { corpusPath, corpusTest } from "../support/corpus";
import { inspectInProcess } from "../support/inspect";
import { tempFolder } from "../support/temp-folder";

function saved(content: string | Buffer) {
  const folder = tempFolder();
  onTestFinished(folder.remove);
  const file = join(folder.path, "posts.jsonl");
  writeFileSync(file, content);
  return file;
}

const inspect = (content: string | Buffer) => inspectInProcess("posts", saved(content));

const line = JSON.stringify({
  data: { id: "20", text: "🐸 R&amp;D &lt;3 #frog", entities: { hashtags: [{ start: 16, end: 21, tag: "frog" }] } },
});

test("prints unescaped text with indices in its code points, however the file was saved", () => {
  const clean = inspect(`${line}\n${line}\n`);
  expect(JSON.parse(clean.stdout.split("\n")[0]!)).toMatchObject({
    text: "🐸 R&D <3 #frog",
    entities: { hashtags: [{ indices: [9, 14] }] },
  });
  const utf16 = saved(Buffer.from(`\ufeff${line}\r\n\r\n${line}`, "utf16le"));
  expect(runCommand(["inspect", "posts", utf16])).toMatchObject({
    status: 0,
    stdout: clean.stdout,
    stderr: "",
  });
});

test("reads records that a formatter has spread over many lines, and names the line of a damaged one", () => {
  const pretty = JSON.stringify(JSON.parse(line), null, 2);
  const cutOff = pretty.split("\n").slice(0, 3).join("\n");
  const { stdout, stderr } = inspect([cutOff, pretty, line, pretty].join("\n"));
  expect(stdout.trim().split("\n")).toHaveLength(3);
  expect(stderr).toMatch(/^Skipped line 1\. It is not whole JSON.*\n$/);
});

test("a file with no posts gets one line that names the cause", () => {
  expect(runCommand(["inspect", "posts", "posts.jsonl"], {}, dirname(saved("")))).toMatchObject({
    status: 1,
    stdout: "",
    stderr: "mintwire: posts.jsonl: It is empty.\n",
  });
  expect(inspectInProcess("posts", "missing.jsonl").stderr).toBe(
    "mintwire: missing.jsonl cannot be read: there is no such file.\n",
  );
});

corpusTest("the cut-off line of a real stream is reported and skipped", () => {
  const { status, stdout, stderr } = inspectInProcess(
    "posts",
    corpusPath("posts/x-v2/streaming_output_with_error.jsonl"),
  );
  expect([status, stdout.trim().split("\n").length, stderr]).toEqual([
    0,
    7,
    "Skipped line 8. It is not whole JSON: it breaks at position 44.\n",
  ]);
});
