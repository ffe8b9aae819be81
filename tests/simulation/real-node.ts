import type { Random } from "../../practice/random";
import type { Conditions } from "../../practice/rpc/node";
import type { Clock } from "../../protocol/base/clock";
import { rateLimited } from "../../server/chain/nodes/node-error";
import type { InProcessNode } from "../support/in-process-node";
import type { Tally } from "./faulty-network";

const NEW_ACCOUNT_HIDDEN_MS = 4_000;
const SUBSCRIPTIONS = ["logs", "account", "program", "signature", "slot"].map((name) => `${name}Subscribe`);
// prettier-ignore
const METHODS = [
  "getProgramAccounts", "getTokenAccountsByOwner", "getMultipleAccounts", "getTransaction", "getSignatureStatuses",
  "getLatestBlockhash", "sendTransaction",
];

type Reply = { value?: unknown } | null;
const withValue = (reply: Reply, change: (value: unknown) => unknown) =>
  reply?.value === undefined ? change(reply) : { ...reply, value: change(reply.value) };

const DAMAGE: Record<string, (reply: Reply) => unknown> = {
  short: (reply) => withValue(reply, (value) => (Array.isArray(value) ? value.slice(0, -1) : {})),
  empty: (reply) => withValue(reply, (value) => (Array.isArray(value) ? [] : null)),
  "wrong-shaped": (reply) => withValue(reply, (value) => (Array.isArray(value) ? value.map(() => "?") : "?")),
};

/** The ways in which a node that works is still awkward: its plan, what it lacks, and its bad moments. */
export class RealNode {
  /** The plan and what the node lacks. They outlast the other faults. */
  readonly lasting: Conditions;
  damageChance = { reply: 0, notification: 0 };
  limited: string | null = null;
  private passing: Conditions = {};
  private node: InProcessNode | undefined;
  private readonly listsLag: boolean;
  private readonly firstListedAt = new Map<string, number>();

  constructor(
    private random: Random,
    private clock: Clock,
    private tally: Tally,
  ) {
    const provider = random.pick([null, null, null, "helius-free", "quicknode-trial", "chainstack-free"] as const);
    const refuses = random.chance(0.25) ? [random.pick(SUBSCRIPTIONS)] : [];
    this.lasting = { provider, refuses, history: random.chance(0.85) };
    this.listsLag = random.chance(0.3);
    if (random.chance(0.4)) this.damageChance = { reply: 0.04, notification: 0.02 };
    if (provider) tally(`plan ${provider}`);
    if (refuses.length > 0) tally("refused subscription");
    if (!this.lasting.history) tally("no history");
  }

  attach(node: InProcessNode) {
    this.node = node;
    this.set(this.passing);
    node.garble = (result) => this.damaged(result, "notification");
  }

  /** Starts one fault, which lasts until `recover` or the next one. */
  misbehave() {
    const { random } = this;
    const faults: Record<string, () => unknown> = {
      "late socket": () => this.set({ socketLagMs: 30_000 }),
      "credits used up": () => this.set({ creditsUsedUp: true }),
      "429 on one method": () => (this.limited = random.pick(METHODS)),
    };
    const name = random.pick(Object.keys(faults));
    this.recover();
    this.tally(name);
    faults[name]!();
  }

  recover() {
    this.limited = null;
    this.set({});
  }

  answer(method: string, answer: () => unknown) {
    if (method === this.limited) throw rateLimited(1_000);
    const reply = answer() as Reply;
    const lags = method === "getTokenAccountsByOwner" && this.listsLag;
    return this.damaged(
      lags ? withValue(reply, (list) => this.withoutNew(list as { pubkey: string }[])) : reply,
      "reply",
    );
  }

  private set(passing: Conditions) {
    this.passing = passing;
    this.node?.practice.set({ ...this.lasting, socketLagMs: 0, creditsUsedUp: false, ...passing });
  }

  private withoutNew(accounts: { pubkey: string }[]) {
    const now = this.clock.monotonic();
    return accounts.filter(({ pubkey }) => {
      if (!this.firstListedAt.has(pubkey)) {
        this.firstListedAt.set(pubkey, now);
        this.tally("token list lacks a new account");
      }
      return now - this.firstListedAt.get(pubkey)! >= NEW_ACCOUNT_HIDDEN_MS;
    });
  }

  private damaged(result: unknown, what: "reply" | "notification") {
    if (!this.random.chance(this.damageChance[what])) return result;
    const kind = this.random.pick(Object.keys(DAMAGE));
    this.tally(`${kind} ${what}`);
    return DAMAGE[kind]!(result as Reply);
  }
}
