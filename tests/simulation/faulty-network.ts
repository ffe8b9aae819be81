import type { Random } from "../../practice/random";
import { type Clock, sleep } from "../../protocol/base/clock";
import { type InProcessNode, unreachable } from "../support/in-process-node";
import type { RealNode } from "./real-node";

export type Tally = (what: string) => void;

/** Everything that can go wrong between the server and a node, until `healed` is set. */
export class FaultyNetwork {
  healed = false;
  downUntil = 0;
  quietUntil = 0;
  /** Runs as a transaction reaches the node, before any block has it. */
  onSend = () => {};
  private fates = new Map<unknown, { lostUntil: number }>();
  private earlier = new Map<string, unknown>();

  constructor(
    private random: Random,
    private clock: Clock,
    private tally: Tally,
    readonly node: RealNode,
  ) {}

  attach(node: InProcessNode) {
    this.node.attach(node);
    node.intercept = (method, params, answer) => this.carry(method, params, () => this.node.answer(method, answer));
    node.drops = () => !this.healed && (this.clock.now() < this.quietUntil || this.happens(0.03, "lost notification"));
  }

  happens(probability: number, what: string) {
    const happened = this.random.chance(probability);
    if (happened) this.tally(what);
    return happened;
  }

  private fateOf(wire: unknown) {
    if (!this.fates.has(wire)) {
      const lostMs = this.happens(0.1, "dropped transaction")
        ? Infinity
        : this.happens(0.12, "late transaction")
          ? this.random.whole(1, 14) * 1_000
          : 0;
      this.fates.set(wire, { lostUntil: this.clock.now() + lostMs });
    }
    return this.fates.get(wire)!;
  }

  private async carry(method: string, params: unknown[], answer: () => unknown) {
    const { clock, random } = this;
    if (method === "sendTransaction" && (!this.healed || this.fates.has(params[0]))) {
      if (clock.now() < this.fateOf(params[0]).lostUntil) return "received";
      // Whoever saw the bytes may hand them to a leader again at any time, the server's death notwithstanding.
      if (!this.healed && this.happens(0.15, "repeated transaction"))
        clock.after(
          random.whole(0, 20_000),
          () =>
            void Promise.resolve()
              .then(answer)
              .catch(() => {}),
        );
    }
    if (this.healed) return answer();
    if (clock.now() < this.downUntil || this.happens(0.04, "lost request")) throw unreachable();
    if (this.happens(0.05, "slow request")) await sleep(clock, random.whole(100, 3_000));

    const question = JSON.stringify([method, params]);
    if (method !== "sendTransaction" && this.earlier.has(question) && this.happens(0.05, "repeated reply"))
      return this.earlier.get(question);
    const reply = answer();
    this.earlier.set(question, reply);
    if (method === "sendTransaction") clock.after(0, this.onSend);
    if (this.happens(0.05, "lost reply")) throw unreachable();
    if (this.happens(0.05, "slow reply")) await sleep(clock, random.whole(100, 3_000));
    return reply;
  }
}
