import { expect, test } from "vitest";
import type { SourceStatus } from "../../protocol/posts/sources";
import { digestOf } from "../../src/state/sources";

const source = (state: SourceStatus["state"], delayMs: number | null = null) =>
  ({ title: "Bluesky", state, delayMs }) as SourceStatus;

test.each([
  [[source("connected", 6_400), source("connected", 420), source("off")], "2 sources · 420 ms", false],
  [[source("connected")], "1 source", false],
  [[source("down", 100), source("connected", 6_400)], "Bluesky down · 6.4 s", true],
  [[source("capped"), source("capped")], "2 sources capped", true],
  [[source("connecting"), source("idle")], "sources connecting", false],
  [[source("idle"), source("off")], "no accounts watched", true],
  [[source("off")], "no post source", true],
])("the status bar sums up the sources: %#", (sources, text, troubled) => {
  expect(digestOf(sources)).toEqual({ text, troubled });
});
