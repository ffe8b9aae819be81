import { expect, test } from "vitest";
import { decodeLines } from "../../cli/data/text-files";
import { parseEnvFile } from "../../cli/settings/env-file";

const SETTINGS = { PORT: "5000", DATA_DIR: "C:\\new\\José #2", JITO_AUTH: "a#b=c==" };
const CLEAN = 'PORT=5000\nDATA_DIR="C:\\new\\José #2"\nJITO_AUTH=a#b=c==\n';
const WINDOWS = CLEAN.replaceAll("\n", "\r\n");

test.each(
  Object.entries({
    clean: Buffer.from(CLEAN),
    "Notepad's UTF-8": Buffer.from(`\ufeff${WINDOWS.trim()}`),
    "Notepad's ANSI": Buffer.from(WINDOWS, "latin1"),
    "PowerShell's UTF-16": Buffer.from(`\ufeff${WINDOWS}`, "utf16le"),
    "UTF-16 with no mark": Buffer.from(WINDOWS, "utf16le"),
    "big-endian UTF-16": Buffer.from(WINDOWS, "utf16le").swap16(),
    "added to by PowerShell": Buffer.concat([Buffer.from(CLEAN.slice(10)), Buffer.from("PORT=5000\r\n", "utf16le")]),
    "old Mac line ends": Buffer.from(CLEAN.replaceAll("\n", "\r")),
    "old Mac line ends in UTF-16": Buffer.from(CLEAN.replaceAll("\n", "\r"), "utf16le"),
    "curled quotes": Buffer.from(CLEAN.replace('"', "“").replace('"', "”")),
    "spaces and comments": Buffer.from(`# mine\n\n${CLEAN.replace(/^(\w+)=(.*)/gm, "  $1 =\u00a0$2  # why")}`),
    "copied from shells": Buffer.from(
      `$env:PORT = "5000"\nexport DATA_DIR='C:\\new\\José #2'\nset "JITO_AUTH=a#b=c=="`,
    ),
  }),
)(".env is read alike: %s", (_, bytes) => {
  expect(parseEnvFile(decodeLines(bytes))).toEqual({ settings: SETTINGS, unread: [] });
});

test("Notepad's ANSI has curled quotes and letters that Latin-1 lacks", () => {
  const bytes = Buffer.from("DATA_DIR=\x93C:\\\x8aárka O\x92Neil\x94", "latin1");
  expect(parseEnvFile(decodeLines(bytes)).settings).toEqual({ DATA_DIR: "C:\\Šárka O’Neil" });
});

test.each(["utf8", "latin1"] as const)("an accent far into a long file is read as %s", (encoding) => {
  const text = `${"# nothing but ASCII\n".repeat(20_000)}DATA_DIR=José Silva\n`;
  expect(decodeLines(Buffer.from(text, encoding)).slice(-11)).toBe("José Silva\n");
});

test("a line that is no setting is reported by its number, and the rest are read", () => {
  expect(parseEnvFile("PORT: 5000\nHOST=::1\nstray")).toEqual({ settings: { HOST: "::1" }, unread: [1, 3] });
  expect(parseEnvFile(`A="abc\nB='abc\nC=“abc\nD="abc'\nE=a"bc`)).toEqual({
    settings: { E: 'a"bc' },
    unread: [1, 2, 3, 4],
  });
});

test.each(["utf8", "utf16le"] as const)("a file with a mark keeps every script, in %s", (encoding) => {
  const text = "DATA_DIR=王小明 Иван 一 🙂\n";
  expect(decodeLines(Buffer.from(`\ufeff${text}`, encoding))).toBe(text);
});
