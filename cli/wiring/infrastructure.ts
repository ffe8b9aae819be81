import type { Cancel, Clock } from "../../protocol/base/clock";
import type { Mode } from "../../protocol/instance/instance";
import type { Basics } from "../../server/base/basics";
import type { Services } from "../../server/api/services";
import type { Log } from "../../server/base/log";
import type { RpcTransport } from "../../server/chain/nodes/nodes";
import type { JitoTransport } from "../../server/chain/senders/jito";
import type { SenderTransport } from "../../server/chain/senders/sender";
import type { Subscriptions } from "../../server/chain/subscriptions/node-socket";
import type { UntrustedWeb } from "../../server/media/untrusted-web";
import type { PostSource } from "../../server/posts/sources/source";
import type { JobRunner } from "../../server/research/replay/job";
import type { Database } from "../../server/store/database";
import type { JupiterTransport } from "../../server/venues/jupiter/transport";
import type { Environment } from "../settings/environment";

/** The outside world: database, network, clock and settings. A test can supply each in process. */
export interface Infrastructure {
  mode: Mode;
  /** The operator's settings. Each area reads its own with `readSettings`. */
  env: Environment;
  masterKey: Buffer;
  db: Database;
  /** One for each RPC endpoint, the preferred one first. */
  transports: RpcTransport[];
  /** Resolves once queued requests have been written, for transports that write them later. */
  requestsSent?: () => Promise<void>;
  jitoTransport: JitoTransport;
  /** Without one, unprotected orders go to the nodes alone. */
  senderTransport?: SenderTransport;
  /** Without one, only the coins of our own venues trade. */
  jupiterTransport?: JupiterTransport;
  /** The socket for held coins' prices, balances and orders. */
  subscriptions: Subscriptions;
  /** A separate socket for launches, lists and figures, so that their traffic cannot delay a stop. */
  marketSubscriptions: Subscriptions;
  /** In place of the sources that the settings name. */
  postSources?: PostSource[];
  /** Where a SQLite database and its backups are kept, if there is one. */
  dataFolder?: string;
  /** Where recordings are kept, and what replays them. Without it nothing is recorded. */
  recordings?: { folder: string; runJob: JobRunner };
  web: UntrustedWeb;
  clock: Clock;
  log: Log;
}

/** An area's parts, and those of them that run in the background. */
export interface Wired<Parts> {
  parts: Parts;
  running: { start(): Cancel }[];
}

/** What an area is wired with: the infrastructure, the basics, and the named parts of earlier areas. */
export type Given<Names extends keyof Services = never> = Infrastructure & Basics & Pick<Services, Names>;
