import type { Blockhashes } from "./blockhashes";
import type { Commitment } from "./nodes/commitment";
import type { NodeFaults } from "./nodes/node-faults";
import type { Rent } from "./rent";
import type { Rpc, RpcTransport } from "./rpc";
import type { FeeMarket } from "./senders/fee-market";
import type { Jito } from "./senders/jito";
import type { SolPrice } from "./sol-price";
import type { AccountWatcher } from "./subscriptions/account-watcher";
import type { Heartbeat } from "./subscriptions/heartbeat";
import type { Subscriptions } from "./subscriptions/node-socket";

export interface ChainParts {
  rpc: Rpc;
  /** Every node as one, for work that can wait. On a node that limits us, it gives way to `rpc`. */
  transport: RpcTransport;
  /** Calls through `transport`. */
  spareRpc: Rpc;
  commitment: Commitment;
  /**
   * Use these two instead of the raw sockets. They apply the operator's commitment and report refused subscriptions.
   */
  subscriptions: Subscriptions;
  marketSubscriptions: Subscriptions;
  heartbeat: Heartbeat;
  marketHeartbeat: Heartbeat;
  nodeFaults: NodeFaults;
  watcher: AccountWatcher;
  blockhashes: Blockhashes;
  rent: Rent;
  jito: Jito;
  feeMarket: FeeMarket;
  solPrice: SolPrice;
}
