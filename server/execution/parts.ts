import type { Halts } from "../accounts/halts";
import type { Sender } from "../chain/senders/sender";
import type { PositionStore } from "../positions/position-store";
import type { ChainExecution } from "./chain/chain-execution";
import type { Execution } from "./execution";
import type { OrderStore } from "./order-store";
import type { Outbox } from "./outbox";
import type { LandingDelay } from "./paper/landing-delay";

export interface ExecutionParts {
  orders: OrderStore;
  positionStore: PositionStore;
  halts: Halts;
  outbox: Outbox;
  execution: Execution;
  /** For transfers of SOL, which happen only on the chain. */
  chainExecution: ChainExecution;
  landingDelay: LandingDelay;
  sender: Sender | undefined;
  /** How long after its key press or trigger a buy may still be sent. */
  buyStaleMs: number;
}
