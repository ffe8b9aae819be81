import { expect, test } from "vitest";
import { backOffMs } from "../../protocol/base/back-off";

const RETRY_MS = { first: 100, most: 1_000 };
const waits = (jitter?: number) => [0, 1, 3, 4, 5_000].map((failures) => backOffMs(RETRY_MS, failures, jitter));

test("the wait doubles up to its limit", () => expect(waits()).toEqual([100, 200, 800, 1_000, 1_000]));

test("jitter only shortens a wait, by at most a fifth", () => {
  expect(waits(0.5)).toEqual([90, 180, 720, 900, 900]);
  expect(waits(1)).toEqual([80, 160, 640, 800, 800]);
});
