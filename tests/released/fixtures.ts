import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";

const FOLDER = new URL("f354226/", import.meta.url);

/** It protects only play money. */
export const MASTER_KEY = Buffer.alloc(32, 7).toString("base64");

export const readFixture = (name: string) => gunzipSync(readFileSync(new URL(`${name}.gz`, FOLDER)));
export const readJsonFixture = (name: string) => JSON.parse(String(readFixture(name)));

export function writeFixture(name: string, content: string | Buffer) {
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(new URL(`${name}.gz`, FOLDER), gzipSync(content, { level: 9 }));
}
