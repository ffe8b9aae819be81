import type { Heartbeat } from "../subscriptions/heartbeat";
import type { Subscription, Subscriptions } from "../subscriptions/node-socket";
import { NodeError } from "./node-error";
import type { Nodes } from "./nodes";

/** Neither text quotes the provider, so both are safe to show to anyone. */
export interface NodeFault {
  id: string;
  /** The cause, as a headline. */
  what: string;
  /** What it costs the trader. */
  effect: string;
}

const NOTHING_WORKS = "Prices stop, orders are refused, and no exit can fire.";
const NO_HISTORY =
  "Orders cannot be read back once they land, so fills are unknown or worked out from balances, and one that is lost may stay pending. Use a node that keeps history.";

/** What stops working when each call or subscription fails, worst first. */
const EFFECTS = {
  getMultipleAccounts: "Prices and balances cannot be read, so orders are refused and exits may not fire.",
  getLatestBlockhash: "Nothing can be signed, so orders are refused and no exit can fire.",
  sendTransaction: "Orders and exits reach the chain only through Jito or a fast sender.",
  getSignatureStatuses: "Orders stay pending, and a position's next exit waits for them.",
  getTransaction: NO_HISTORY,
  getEpochInfo: "An order that is lost stays pending, and a position's next exit waits for it.",
  getMinimumBalanceForRentExemption: "No order can be prepared.",
  getTokenAccountsByOwner: "Tokens that arrived from outside while the server was not listening are not seen.",
  slotSubscribe: "The socket cannot be trusted, so prices are read once a second. Exits may be that late.",
  accountSubscribe: "Prices and balances are read once a second, which uses more credits. Exits may be that late.",
  logsSubscribe: "No new coins appear, and charts get no trades. Stops and targets still work.",
  programSubscribe: "Lists' prices and tokens that arrive in a wallet show late. Stops and targets still work.",
  signatureSubscribe: "Fills show up to a second later.",
  simulateTransaction: "Coins that trade through Jupiter cannot be bought, and venues cannot be tested.",
  getSignaturesForAddress: "Older coins have no history, and payments and outside trades cannot be traced.",
  getProgramAccounts: "A pool that is not at its usual address cannot be found, and holders cannot be counted.",
  getTokenLargestAccounts: "Top holders' shares are unknown for coins that were not seen from their launch.",
  getRecentPrioritizationFees: "An automatic priority fee falls back to its fixed amount.",
};
export type ReliedOn = keyof typeof EFFECTS;

export const LATE_SOCKET: NodeFault = {
  id: "socketLate",
  what: "The Solana node's socket is late",
  effect: "Held coins' prices are read once a second instead, so exits may be that late. The socket is being replaced.",
};
const LATE_REPLIES: NodeFault = {
  id: "repliesLate",
  what: "The Solana node's replies are behind the chain",
  effect: "Orders may be refused or expire. Add another node to SOLANA_RPC_URL.",
};
const MARKET_SOCKET = { id: "marketSocket", effect: "New coins and lists are out of date. Exits are not affected." };
const ORDER = ["credits", "denied", "history", LATE_SOCKET.id, LATE_REPLIES.id, ...Object.keys(EFFECTS)];

/** Undefined for a call that nothing relies on. */
function faultOf(method: string, { kind }: NodeError): NodeFault | undefined {
  if (kind === "credits")
    return {
      id: kind,
      what: "The Solana node's credits are used up",
      effect: `${NOTHING_WORKS} Add credits, or another node.`,
    };
  if (kind === "denied")
    return {
      id: kind,
      what: "The Solana node does not accept our key",
      effect: `${NOTHING_WORKS} Check SOLANA_RPC_URL.`,
    };
  if (!Object.hasOwn(EFFECTS, method)) return undefined;
  if (kind === "noHistory")
    return { id: "history", what: "The Solana node keeps no transaction history", effect: NO_HISTORY };
  const verb = { unsupported: "refuses", limited: "keeps limiting", failed: "keeps failing", tooLarge: "refuses" }[
    kind
  ];
  return { id: method, what: `The Solana node ${verb} ${method}`, effect: EFFECTS[method as ReliedOn] };
}

/** The error that `mintwire doctor` shows: the cause as it came, followed by its effect on trading. */
export function explainNodeError(method: ReliedOn, cause: Error): Error {
  const fault = cause instanceof NodeError ? faultOf(method, cause) : undefined;
  return new Error(`${cause.message} ${fault?.effect ?? EFFECTS[method]}`);
}

/** Notes which subscriptions a node is refusing, until it takes them or they are no longer wanted. */
export class RefusedSubscriptions {
  readonly causes = new Map<Subscription, NodeError>();

  noting(subscriptions: Subscriptions): Subscriptions {
    return {
      subscribe: (subscription) => {
        const cancel = subscriptions.subscribe({
          ...subscription,
          onActive: () => {
            this.causes.delete(subscription);
            subscription.onActive?.();
          },
          onRefused: (cause) => {
            this.causes.set(subscription, cause);
            subscription.onRefused?.(cause);
          },
        });
        return () => {
          this.causes.delete(subscription);
          cancel();
        };
      },
      restart: () => subscriptions.restart(),
      received: subscriptions.received,
    };
  }
}

interface Parts {
  nodes: Nodes;
  refused: RefusedSubscriptions;
  heartbeat: Heartbeat;
  marketHeartbeat: Heartbeat;
}

/** What the nodes cannot do just now, in words for the trader. Each fault clears when the node recovers. */
export class NodeFaults {
  constructor(private readonly parts: Parts) {}

  /** Worst first. */
  current(): NodeFault[] {
    const { nodes, refused, heartbeat } = this.parts;
    const faults = [
      ...[...nodes.errors()].map(([kind, cause]) => faultOf(kind.split(" ")[0] ?? kind, cause)),
      ...[...refused.causes].map(([{ method }, cause]) => faultOf(method, cause)),
      heartbeat.late ? LATE_SOCKET : this.marketSocketFault(),
      nodes.lagging ? LATE_REPLIES : undefined,
    ];
    const byId = new Map(faults.flatMap((fault) => (fault ? [[fault.id, fault]] : [])));
    // Used-up credits or a bad key explain every other fault, so only that is shown.
    const cause = byId.get("credits") ?? byId.get("denied");
    return cause ? [cause] : [...ORDER, MARKET_SOCKET.id].flatMap((id) => byId.get(id) ?? []);
  }

  /** Reports the market socket's own fault. If the main socket is down too, the node is at fault instead. */
  private marketSocketFault(): NodeFault | undefined {
    const { heartbeat, marketHeartbeat } = this.parts;
    if (marketHeartbeat.late) return { ...MARKET_SOCKET, what: "The market's socket is late" };
    const silent = heartbeat.sound && marketHeartbeat.dead;
    return silent ? { ...MARKET_SOCKET, what: "The market's socket is silent" } : undefined;
  }
}
