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
  commitment: Commitment;
  /** These two take the place of the bare sockets. They keep to the commitment, and report what is refused. */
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
