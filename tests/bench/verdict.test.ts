import { expect, test } from "vitest";
import type { Result } from "../../bench/result";
import { failsRun, type Verdict, verdictOf } from "../../bench/verdict";

const known = { slow: { bound: 3, reason: "It is slow" }, few: { bound: 8, reason: "They are few" } };
const atMost2 = (id: string, figure: number) => ({ target: { id, figure, atMost: 2, unit: "×" } });
const atLeast10 = (id: string, figure: number) => ({ target: { id, figure, atLeast: 10, unit: "×" } });

test.each<[Partial<Result>, Verdict, fails: "never" | "if strict" | "always"]>([
  [{}, "reported", "never"],
  [atMost2("other", 2), "met", "never"],
  [atMost2("other", 2.1), "regression", "always"],
  [atMost2("slow", 1.9), "now met", "never"],
  [atMost2("slow", 3), "known miss", "if strict"],
  [atMost2("slow", 3.1), "regression", "always"],
  [atLeast10("other", 10), "met", "never"],
  [atLeast10("few", 9), "known miss", "if strict"],
  [atLeast10("few", 7), "regression", "always"],
  [atMost2("slow", NaN), "void", "always"],
  [atLeast10("other", Infinity), "void", "always"],
  [{ ...atMost2("other", 1), voidBecause: "the load fell short" }, "void", "always"],
  [{ voidBecause: "it did not finish" }, "void", "always"],
])("a benchmark's result %j is %s, and fails the run %s", (result, verdict, fails) => {
  expect(verdictOf({ name: "A figure", measured: "", ...result }, known)).toBe(verdict);
  expect(failsRun(verdict, { strict: false })).toBe(fails === "always");
  expect(failsRun(verdict, { strict: true })).toBe(fails !== "never");
});
