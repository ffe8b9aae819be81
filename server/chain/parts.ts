import type { AccountWatcher } from "./account-watcher";
import type { Blockhashes } from "./blockhashes";
import type { FeeMarket } from "./fee-market";
import type { Heartbeat } from "./heartbeat";
import type { Jito } from "./jito";
import type { RpcTransport } from "./nodes";
import type { Rent } from "./rent";
import type { Rpc } from "./rpc";
import type { SolPrice } from "./sol-price";

export interface ChainParts {
  rpc: Rpc;
  /** Every node as one, for an area that puts its own limits on `rpc`. */
  transport: RpcTransport;
  heartbeat: Heartbeat;
  watcher: AccountWatcher;
  blockhashes: Blockhashes;
  rent: Rent;
  jito: Jito;
  feeMarket: FeeMarket;
  solPrice: SolPrice;
}
