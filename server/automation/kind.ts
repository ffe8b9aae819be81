import type { z } from "zod";
import type { Cancel } from "../../protocol/base/clock";
import type { Signal } from "../../protocol/base/signal";
import type { Notice } from "../../protocol/notifications/notice";
import type { Address } from "../../protocol/solana/address";
import type { AutomationState } from "../../protocol/trading/automation";
import type { SwapIntent } from "../orders/intent";
import type { Decision, OrderProgress, RunnerEvent } from "./decision";

/** One thing that acts by itself: the exits of one position, one resting order, or one alert. */
export interface Automation<State> {
  /** Its orders' ids begin with this. */
  readonly id: string;
  readonly userId: string;
  /** Empty for one that never trades. */
  readonly walletId: string;
  /** Each change in this coin's price gives it a tick. */
  readonly mint: Address;
  /** Only the runner replaces it. */
  readonly state: State;
}

type OmitFromEach<Union, Key extends PropertyKey> = Union extends unknown ? Omit<Union, Key> : never;

/** A swap, less the fields that the runner fills in. */
export type Swap = OmitFromEach<SwapIntent, "userId" | "walletId" | "mint" | "tradeId" | "fingerprint" | "confirm">;

/** What the runner must be told about a kind of automation. */
export interface Behaviour<State extends OrderProgress, Facts, Event, Order> {
  /** For the log, such as "an exit". */
  name: string;
  /** Pure: it reads only its arguments, and changes neither. */
  decide(state: State, event: RunnerEvent<Facts> | Event): Decision<State, Order>;
  /** Runs on every price tick, so it reads from memory only. */
  observe(automation: Automation<State>): Facts;
  /** Adds slippage and fees to an order. Null drops the order, and a thrown `Refusal` becomes a "refused" event. */
  toSwap(automation: Automation<State>, order: Order): Promise<Swap | null>;
  /** Reads back the plan that `toSwap` put on an order. */
  planSchema: z.ZodType<State["attempts"][number]["plan"]>;
  /** The heading of a "warn" intent's notice, a warning unless it says otherwise. The user gets one for each id. */
  warningOf(automation: Automation<State>): { id: string; title: string; kind?: Notice["kind"]; walletId?: string };
  storage: Storage<State>;
}

export interface Storage<State> {
  /** The part of the state that must survive a restart. It is written whenever a decision returns another object. */
  storedPart(state: State): object;
  write(changed: { id: string; state: State }[]): Promise<void>;
  /** Collects changes for this long before writing them. Without it, each is written at once. */
  delayMs?: number;
}

/** How users place, list and cancel automations of one kind. The API serves it under `/automations/{path}`. */
export interface Placement<Request = unknown, Placed = unknown> {
  path: string;
  requestSchema: z.ZodType<Request>;
  placedSchema: z.ZodType<Placed>;
  /** The same request again returns what it placed. */
  place(userId: string, request: Request): Promise<Placed>;
  list(userId: string): Placed[];
  cancel(userId: string, id: string): Promise<Placed>;
}

/** A kind of automation, as it is registered in kinds.ts. */
export interface AutomationKind {
  readonly runner: { readonly viewChanged: Signal<string> };
  readonly placement?: Placement;
  load(): Promise<void>;
  /** Called between `load` and `start` if the database is a backup, so that nothing trades on what it remembers. */
  afterRestore(): Promise<void>;
  start(): Cancel;
  /** Its fields of what the user sees. */
  viewOf(userId: string): Partial<AutomationState>;
}
