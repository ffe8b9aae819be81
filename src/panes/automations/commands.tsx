import type { Position } from "../../../protocol/trading/position";
import type { Strategy } from "../../../protocol/trading/strategy";
import { MOST_STRATEGIES } from "../../../protocol/trading/levels";
import { type Command, rowCommands } from "../../commands/command";
import { fetchConsequences, promptly } from "../../commands/consequences/use-consequences";
import { openPalette } from "../../commands/palette/Palette";
import { nameOf } from "../../state/account";
import { automation$, strategies$ } from "../../state/trading/automation";
import { foldedCount$ } from "../../state/trading/positions";
import { currentTarget } from "../../state/trading/target";
import { plain } from "../../ui/display/format";
import { lazyDialogs } from "../../ui/dialogs/lazy-dialogs";
import { panic, PANIC_FAILURE, panicPrompt, report, resume, RESUME_FAILURE } from "./actions";
import { rowList } from "./list";

export const dialogs = lazyDialogs(() => import("./dialogs"));

const group = "Automations";
const pane = "automations";

const onRow = rowCommands({ group, pane, current: () => rowList.current(), nameOf: ({ name }) => name });

export const LIMIT_TEXT = `You have reached the maximum limit of ${MOST_STRATEGIES} automation strategies.`;
export const atLimit = (): boolean => (strategies$.get()?.length ?? 0) >= MOST_STRATEGIES;

function describeTarget(): string | undefined {
  const aim = currentTarget();
  return aim && `${plain(aim.symbol)} · ${nameOf(aim.wallet)}`;
}

export function openExits(position: Position, { toSetStop = false } = {}): void {
  dialogs.open(({ ExitsDialog }) => <ExitsDialog position={position} toSetStop={toSetStop} />);
}

export function openStrategy(strategy: Strategy): void {
  dialogs.open(({ StrategyDialog }) => <StrategyDialog strategy={strategy} />);
}

/** Asks first if that would call off a sale of the panic's, or might. */
async function resumeOrAsk(): Promise<void> {
  const dropped = await promptly(fetchConsequences({ type: "resume" }));
  if (dropped?.length === 0 && foldedCount$.peek() === 0) return resume();
  dialogs.open(({ ResumeDialog }) => <ResumeDialog />);
}

export const automationCommands = {
  open: onRow({
    id: "automations.open",
    title: "Edit the strategy or exits, or show the exit's order, the alert's coin or the rule's matches",
    keys: ["enter"],
    hint: "open",
    fits: ({ open }) => open !== undefined,
    run: ({ open }) => open?.(),
  }),
  create: {
    id: "automations.create",
    title: "Create Strategy",
    aliases: ["new stop loss or take profit strategy"],
    group,
    pane,
    keys: ["n"],
    hint: "new strategy",
    when: () => !atLimit(),
    unavailable: () => LIMIT_TEXT,
    run: () => dialogs.open(({ StrategyDialog }) => <StrategyDialog />),
  },
  example: {
    id: "automations.example",
    title: "Start from example exits",
    group,
    when: () => !atLimit(),
    unavailable: () => LIMIT_TEXT,
    run: () => dialogs.open(({ ExampleExitsDialog }) => <ExampleExitsDialog />),
  },
  remove: onRow({
    id: "automations.remove",
    title: "Delete the strategy, cancel the resting order or alert, or end the rule",
    keys: ["d", "delete"],
    hint: "remove",
    fits: ({ remove }) => remove !== undefined,
    run: ({ remove }) => remove?.(),
  }),
  writeRule: {
    id: "automations.writeRule",
    title: "Write a rule…",
    aliases: ["when", "snipe", "auto buy", "copy trade"],
    group,
    pane,
    keys: ["r"],
    detail: () => "An order line that waits: when @ada ca buy 0.1",
    line: () => "when",
    run: () => openPalette({ text: "when " }),
  },
  pauseRule: onRow({
    id: "automations.pauseRule",
    title: "Pause the rule, or resume it",
    keys: ["p"],
    hint: "pause or resume",
    fits: ({ pause }) => pause !== undefined,
    run: ({ pause }) => pause?.(),
  }),
  editRule: onRow({
    id: "automations.editRule",
    title: "Edit the rule, or arm it again",
    keys: ["e"],
    hint: "edit",
    fits: ({ edit }) => edit !== undefined,
    run: ({ edit }) => edit?.(),
  }),
  replayRule: onRow({
    id: "automations.replayRule",
    title: "Replay the rule over the recordings",
    keys: ["y"],
    hint: "replay",
    fits: ({ replay }) => replay !== undefined,
    run: ({ replay }) => replay?.(),
  }),
  assign: {
    id: "automations.assign",
    title: "Assign strategies to wallets",
    group,
    keys: ["a"],
    hint: "assign",
    pane,
    run: () => dialogs.open(({ AssignDialog }) => <AssignDialog />),
  },
  exits: {
    id: "automations.exits",
    title: "Set this position's exits",
    aliases: ["stop loss", "take profit", "trailing stop", "stoploss", "takeprofit"],
    group,
    keys: ["shift+e"],
    hint: "exits",
    detail: describeTarget,
    when: () => currentTarget()?.position !== undefined,
    unavailable: () => "Put the cursor on a position first.",
    run() {
      const position = currentTarget()?.position;
      if (position) openExits(position);
    },
  },
  resting: {
    id: "automations.resting",
    title: "Place a resting order at a market cap",
    aliases: ["limit order"],
    group,
    keys: ["shift+m"],
    detail: describeTarget,
    when: () => currentTarget() !== undefined,
    unavailable: () => "Put the cursor on a coin or a position first.",
    run() {
      const aim = currentTarget();
      if (aim) dialogs.open(({ RestingDialog }) => <RestingDialog target={aim} />);
    },
  },
  alert: {
    id: "automations.alert",
    title: "Set an alert on a coin",
    aliases: ["price alert", "notify"],
    group,
    detail: () => "alert 50k · alert -20% · alert dev · alert migrate",
    line: () => "alert",
    run: () => openPalette({ text: "alert " }),
  },
  panic: {
    id: "automations.panic",
    title: "Panic: halt buys and sell everything",
    group,
    keys: ["shift+x enter"],
    get prompt() {
      return panicPrompt();
    },
    keysOnly: true,
    run: () => report(PANIC_FAILURE, panic()),
  },
  askPanic: {
    id: "automations.askPanic",
    title: "Panic…",
    group,
    detail: () => "Asks, then halts buys and sells everything",
    run: () => dialogs.open(({ PanicDialog }) => <PanicDialog />),
  },
  resume: {
    id: "automations.resume",
    title: "Resume buying",
    group,
    keys: ["shift+u"],
    hint: "resume buying",
    when: () => Boolean(automation$.pick((state) => state.haltedAt)),
    unavailable: () =>
      automation$.get().status === "fresh"
        ? "Buying is not halted."
        : "The server has not said whether buying is halted.",
    run: () => report(RESUME_FAILURE, resumeOrAsk()),
  },
} satisfies Record<string, Command>;
