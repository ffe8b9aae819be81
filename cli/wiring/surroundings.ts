import type { Clock } from "../../protocol/clock";
import type { Mode } from "../../protocol/instance";
import type { Subscriptions } from "../../server/chain/node-socket";
import type { RpcTransport } from "../../server/chain/rpc";
import type { Log } from "../../server/log";
import type { UntrustedWeb } from "../../server/media/untrusted-web";
import type { PostSource } from "../../server/posts/source";
import type { Database } from "../../server/store/database";

/** Everything outside the server's own code. A test can supply each of them in process. */
export interface Surroundings {
  mode: Mode;
  masterKey: Buffer;
  db: Database;
  transport: RpcTransport;
  subscriptions: Subscriptions;
  postSources: PostSource[];
  web: UntrustedWeb;
  clock: Clock;
  log: Log;
}
