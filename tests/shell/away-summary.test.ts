import { expect, test } from "vitest";
import { awaySummary } from "../../src/panes/messages/away-summary";

const order = (origin: string, status: string, realisedLamports?: string, paper = false) =>
  ({ origin, status, paper, fill: realisedLamports && { realisedLamports } }) as never;
const message = (id: string, title: string, read = false) => ({ id, title, read, kind: "warning" }) as never;

test("the summary counts what fired, filled and failed, with paper apart", () => {
  const orders = [
    order("exit", "filled", "-200000000"),
    order("exit", "failed", "-100000"),
    order("resting", "filled", "0"),
    order("resting", "pending"),
    order("exit", "filled", "900000000", true),
  ];
  const messages = [
    message("a", "The node is down"),
    message("order:1", "Exit did not fill"),
    message("b", "Seen", true),
  ];
  expect(awaySummary(orders, messages)).toBe(
    "1 exit fired, 1 order filled, 1 order failed, −0.2001 SOL realised. On paper: 1 exit fired, +0.9000 SOL realised. 1 other message, the latest: The node is down.",
  );
});

test("orders that were placed by hand at another screen make no summary", () => {
  expect(awaySummary([order("manual", "filled", "5")], [])).toBe("");
});
