import { beforeEach, expect, test, vi } from "vitest";
import { defaultSettings } from "../../protocol/accounts/default-settings";
import { parseOrderLine } from "../../protocol/trading/line/parse";
import { withActivePreset } from "../../protocol/trading/presets";
import { sendPlan } from "../../src/commands/order-line/send";
import * as rest from "../../src/services/api";
import * as socket from "../../src/services/socket";
import { toast } from "../../src/ui/toasts/toast";
import { settings$ } from "../../src/state/account";
import { focusedPane$ } from "../../src/ui/focus";
import { registerTargets } from "../../src/state/trading/target";

const sent = [];
const wallet = { id: "id1", walletName: "Main", paper: false };
const onCard = { mint: "a", symbol: "PEPE", launchpad: "pump" };

/** As it goes over the wire. */
function send(line: string, coin = onCard) {
  sendPlan({ order: parseOrderLine(line).order, coin, legs: [{ wallet }] });
  return JSON.parse(JSON.stringify(sent.pop()));
}

beforeEach(() => {
  // Test files share their modules, so a mock of a whole module may come too late.
  vi.spyOn(rest, "api").mockImplementation((_, { body }) => new Promise(() => sent.push(body)));
  vi.spyOn(socket, "sendMessage").mockImplementation(({ data }) => sent.push(data));
  vi.spyOn(toast, "loading").mockImplementation(() => undefined);
  settings$.set(withActivePreset(defaultSettings, 2));
  registerTargets([{ id: "feed", target: () => ({ ...onCard, wallet, post: { id_str: "77" } }) }]);
  focusedPane$.set("feed");
  return () => vi.restoreAllMocks();
});

test.each(["buy 0.5", "buy 0.5 at 30k"])(
  "%s goes with the active preset, and with the post of that coin only",
  (line) => {
    expect(send(line)).toMatchObject({
      tokenAddress: "a",
      walletId: "id1",
      amountLamports: "500000000",
      preset: 2,
      postId: "77",
    });
    expect(send(line, { ...onCard, mint: "b" })).not.toHaveProperty("postId");
  },
);

test("a resting sale changes only the terms that its line names", () => {
  const termsOf = (words: string) => {
    const { slippagePercentage, fees } = send(`sell 50% at 30k ${words}`);
    return { slippagePercentage, ...fees };
  };
  expect(termsOf("")).toEqual({});
  expect(termsOf("tip 0.01")).toEqual({ mevProtection: true, bribeAmountSol: 0.01, autoBribe: false });
  expect(termsOf("fee 0.005 slip 5")).toEqual({ slippagePercentage: 5, priorityFeeSol: 0.005, autoPriorityFee: false });
  expect(termsOf("p3 fee 0.005")).toMatchObject({
    slippagePercentage: 25,
    bribeAmountSol: 0.002,
    priorityFeeSol: 0.005,
  });
});
