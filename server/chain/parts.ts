import type { AccountWatcher } from "./account-watcher";
import type { Blockhashes } from "./blockhashes";
import type { Commitment } from "./commitment";
import type { FeeMarket } from "./fee-market";
import type { Heartbeat } from "./heartbeat";
import type { Jito } from "./jito";
import type { NodeFaults } from "./node-faults";
import type { Subscriptions } from "./node-socket";
import type { Rent } from "./rent";
import type { Rpc, RpcTransport } from "./rpc";
import type { SolPrice } from "./sol-price";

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
