import { z } from "zod";
import type { Cancel, Clock } from "../../protocol/base/clock";
import type { Chain } from "../chain/chain";
import { callRpc } from ".";
import { optionsSchema, RpcError } from "./encoding";
import { type Provider, PROVIDER_NAMES, PROVIDERS, UNLIMITED } from "./providers";
import { subscribe } from "./subscriptions";
import { Usage } from "./usage";

export const conditionsSchema = z
  .strictObject({
    provider: z.enum(PROVIDER_NAMES).nullable(),
    history: z.boolean(),
    creditsUsedUp: z.boolean(),
    socketLagMs: z.number().min(0).max(600_000),
    /** Methods and subscriptions that the node does not offer. */
    refuses: z.array(z.string()),
  })
  .partial();
export type Conditions = z.infer<typeof conditionsSchema>;

const HISTORY_METHODS = ["getTransaction", "getSignaturesForAddress", "getBlock"];

function needsHistory(method: string, params: unknown[]): boolean {
  if (method !== "getSignatureStatuses") return HISTORY_METHODS.includes(method);
  return optionsSchema.safeParse(params[1]).data?.searchTransactionHistory ?? false;
}

function billedAs(method: string, [subject]: unknown[]): string {
  if (method === "programSubscribe") return `${method} ${String(subject)}`;
  if (method !== "logsSubscribe") return method;
  return `${method} ${(subject as { mentions?: string[] }).mentions?.[0] ?? "all"}`;
}

/** The chain as a provider sells it: metered, limited by a plan, and with whatever faults it is told to have. */
export class PracticeNode {
  readonly usage = new Usage();
  private readonly servedAt = { calls: [] as number[], sends: [] as number[] };

  constructor(
    private readonly chain: Chain,
    private readonly clock: Clock,
    private conditions: Conditions = {},
  ) {}

  /** Changes the conditions that are named, and returns them all. */
  set(conditions: Conditions): Conditions {
    return (this.conditions = { ...this.conditions, ...conditions });
  }

  call(method: string, params: unknown[]): unknown {
    const refusal = this.refusalOf(method, params) ?? this.admit(method);
    this.usage.add(refusal ? "refused" : "calls", method);
    if (refusal) throw refusal;
    if (this.conditions.history === false && needsHistory(method, params))
      throw new RpcError(-32011, "Transaction history is not available from this node");
    return callRpc(this.chain, method, params);
  }

  /** `notify` gets each notification's result, and the whole message as it goes on the socket. */
  subscribe(id: number, method: string, params: unknown[], notify: (result: unknown, frame: string) => void): Cancel {
    const refusal = this.refusalOf(method, params);
    if (refusal) throw refusal;
    let open = true;
    let lastDueAt = 0;
    const deliver = (result: unknown): void => {
      if (!open || this.conditions.creditsUsedUp) return;
      const notification = method.replace("Subscribe", "Notification");
      const frame = JSON.stringify({ jsonrpc: "2.0", method: notification, params: { result, subscription: id } });
      this.usage.add("notifications", name);
      this.usage.add("socketBytes", name, Buffer.byteLength(frame));
      notify(result, frame);
    };
    const cancel = subscribe(this.chain, method, params, (result) => {
      // A socket delivers in order, so an on-time message waits behind a late one.
      const now = this.clock.monotonic();
      lastDueAt = Math.max(lastDueAt, now + (this.conditions.socketLagMs ?? 0));
      if (lastDueAt > now) this.clock.after(lastDueAt - now, () => deliver(result));
      else deliver(result);
    });
    const name = billedAs(method, params);
    return () => {
      open = false;
      cancel();
    };
  }

  private get provider(): Provider {
    return this.conditions.provider ? PROVIDERS[this.conditions.provider] : UNLIMITED;
  }

  private refusalOf(method: string, [subject]: unknown[]): RpcError | undefined {
    const { usedUp, lacks, accountsPerCall } = this.provider;
    if (this.conditions.creditsUsedUp) return usedUp;
    if (this.conditions.refuses?.includes(method)) return new RpcError(-32601, "Method not found");
    if (lacks?.methods.includes(method)) return lacks.refusal;
    const accounts = method === "getMultipleAccounts" && Array.isArray(subject) ? subject.length : 0;
    return accountsPerCall && accounts > accountsPerCall.most ? accountsPerCall.refusal : undefined;
  }

  private admit(method: string): RpcError | undefined {
    const { callsPerSecond, sendsPerSecond, tooFast } = this.provider;
    const separate = method === "sendTransaction" && sendsPerSecond !== undefined;
    const most = separate ? sendsPerSecond : callsPerSecond;
    if (most === undefined) return undefined;
    const times = this.servedAt[separate ? "sends" : "calls"];
    const now = this.clock.monotonic();
    while ((times[0] ?? now) <= now - 1_000) times.shift();
    if (times.length >= most) return tooFast;
    times.push(now);
    return undefined;
  }
}
