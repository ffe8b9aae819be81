import { afterEach, expect, test, vi } from "vitest";
import * as attempts from "../../server/automation/attempts";
import * as dueSale from "../../server/automation/exits/due-sale";
import * as levels from "../../server/automation/exits/levels";
import { AutomationOverview } from "../../server/automation/overview";
import * as choices from "../../server/automation/rules/choose-coin";
import { MatchLog } from "../../server/automation/rules/match-log";
import { Blockhashes } from "../../server/chain/blockhashes";
import { Rpc } from "../../server/chain/rpc";
import { OrderStore } from "../../server/execution/order-store";
import { simulate, simulateMany } from "./simulate";
import * as paperFills from "../../server/execution/paper/paper-fill";

const MINUTES = 60_000;

afterEach(() => void vi.restoreAllMocks());

test(
  "50 seeded runs through every kind of fault, on every venue, break no rule",
  { timeout: 10 * MINUTES },
  async () => {
    const { failures, counts } = await simulateMany(1, 50);
    expect(failures).toEqual([]);
    // prettier-ignore
    const faults = [
    "crash", "lost reply", "repeated reply", "dropped transaction", "price gap", "migration", "outside transfer",
    "drained curve", "clock set back", "Jito's 429", "late socket", "credits used up", "429 on one method", "no history",
    "refused subscription", "plan helius-free", "plan quicknode-trial", "token list lacks a new account", "short reply",
    "empty reply", "wrong-shaped reply", "wrong-shaped notification",
  ];
    const outcomes = ["manual", "exit"].flatMap((origin) =>
      ["filled", "failed", "expired"].map((status) => `${origin} order ${status}`),
    );
    const paper = ["manual order filled", "manual order expired", "exit order filled"].map((what) => `paper ${what}`);
    const venues = ["pump", "pumpswap", "launchlab", "cpmm", "dbc", "damm2"].map((venue) => `exit on ${venue}`);
    // prettier-ignore
    const rules = [
    "rule order filled", "repeated post", "late post", "edited post", "deleted post", "exit on a deleted post",
    "match that must be logged", "crash between a match and its order",
  ];
    expect([...faults, ...outcomes, ...paper, ...venues, ...rules].filter((what) => !counts[what])).toEqual([]);
  },
);

test("a seed replays the same run, to the signature", async () => {
  const [first, again, other] = [await simulate(7), await simulate(7), await simulate(8)];
  expect(again.digest).toBe(first.digest);
  expect(other.digest).not.toBe(first.digest);
});

/** Each ends with a seed that shows it. If a change to the engine alters that run, the following seeds are tried. */
const sabotages: [string, () => unknown, RegExp, number][] = [
  [
    "an order is given up when it is merely slow",
    () => {
      vi.spyOn(Blockhashes.prototype, "height", "get").mockReturnValue(null);
      vi.spyOn(Rpc.prototype, "finalized").mockResolvedValue({ absoluteSlot: 0, blockHeight: Infinity });
    },
    /is expired, but the chain has it/,
    74,
  ],
  [
    "an order is sent before it is stored",
    () => {
      const insert = OrderStore.prototype.insert;
      vi.spyOn(OrderStore.prototype, "insert").mockImplementation(async function (this: OrderStore, order) {
        void insert.call(this, order);
        return true;
      });
    },
    /landed with no order|answered in two ways/,
    3,
  ],
  [
    "a second exit is sent while one is in flight",
    () => vi.spyOn(attempts, "isInFlight").mockReturnValue(false),
    /two orders in flight/,
    10,
  ],
  [
    "fired levels are forgotten",
    () => vi.spyOn(levels, "armedLevels").mockImplementation(({ config }) => config.levels),
    /fired a level twice/,
    26,
  ],
  [
    "the engine loses sight of its levels",
    () => vi.spyOn(levels, "armedLevels").mockReturnValue([]),
    /past its sl level and unsold/,
    2,
  ],
  [
    "a stop that cannot fire reads as protected",
    () => {
      const stateOf = AutomationOverview.prototype.stateOf;
      vi.spyOn(AutomationOverview.prototype, "stateOf").mockImplementation(function (
        this: AutomationOverview,
        ...given
      ) {
        const state = stateOf.apply(this, given);
        return { ...state, protections: state.protections.map((shown) => ({ ...shown, state: "protected" })) };
      });
    },
    /past its stop and reads protected/,
    94,
  ],
  [
    "a time limit never fires",
    () => {
      const { findDueSale } = dueSale;
      vi.spyOn(dueSale, "findDueSale").mockImplementation((state, facts) =>
        findDueSale(state, { ...facts, heldMs: 0 }),
      );
    },
    /past its time level and unsold/,
    24,
  ],
  [
    "a paper order ignores its slippage",
    () => {
      const { paperFill } = paperFills;
      vi.spyOn(paperFills, "paperFill").mockImplementation((order, ...rest) =>
        paperFill({ ...order, minOut: 0n }, ...rest),
      );
    },
    /filled under its minimum/,
    132,
  ],
  [
    "a rule forgets the coins that it has bought",
    () => {
      const { chooseCoin } = choices;
      const { nextOrderId } = attempts;
      let serial = 0;
      vi.spyOn(choices, "chooseCoin").mockImplementation((terms, occasion, facts) =>
        chooseCoin(terms, occasion, { ...facts, buys: new Map() }),
      );
      vi.spyOn(attempts, "nextOrderId").mockImplementation((id, tries) =>
        id.startsWith("rule:") ? `${id}:${serial++}` : nextOrderId(id, tries),
      );
    },
    /bought a coin twice/,
    9,
  ],
  [
    "a rule checks its max only once its buys have filled",
    () => {
      const { chooseCoin } = choices;
      vi.spyOn(choices, "chooseCoin").mockImplementation((terms, ...rest) =>
        chooseCoin({ ...terms, max: Infinity }, ...rest),
      );
    },
    /passed its max/,
    24,
  ],
  [
    "a rule's skips are written only when they are asked for",
    () => vi.spyOn(MatchLog.prototype, "saveIn").mockReturnValue(undefined),
    /matches in its log/,
    14,
  ],
];

test.each(sabotages)(
  "the simulation notices when %s",
  { timeout: 5 * MINUTES },
  async (_, sabotage, complaint, first) => {
    sabotage();
    let noticed: string | undefined;
    for (let seed = first; seed < first + 150 && !noticed; seed++)
      noticed = (await simulate(seed)).broken.find((fault) => complaint.test(fault));
    expect(noticed).toMatch(complaint);
  },
);
