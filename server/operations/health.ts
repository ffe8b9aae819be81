import type { ServiceReport } from "../../protocol/instance/instance";
import type { SourceState } from "../../protocol/posts/sources";
import type { ServiceHealth, ServiceStatus } from "../base/service-health";
import type { NodeFaults } from "../chain/nodes/node-faults";
import type { SolPrice } from "../chain/sol-price";
import type { Heartbeat } from "../chain/subscriptions/heartbeat";
import type { VenueTrials } from "../orders/venue-trials";
import type { PostFeed } from "../posts/feed/post-feed";
import type { Disk } from "../store/disk";
import type { BackupSchedule } from "./backup-schedule";

export interface Service extends ServiceReport {
  id: string;
}

type State = ServiceReport["state"];

interface Parts {
  heartbeat: Heartbeat;
  nodeFaults: NodeFaults;
  solPrice: SolPrice;
  posts: PostFeed;
  serviceHealth: ServiceHealth;
  venueTrials: VenueTrials;
  disk: Disk | undefined;
  backups: BackupSchedule | undefined;
  hasJupiter: boolean;
  hasTelegram: boolean;
}

const SOURCE_STATES: Record<SourceState, State> = {
  connected: "ok",
  connecting: "connecting",
  down: "down",
  capped: "down",
  idle: "idle",
  off: "off",
};

const stateOf = (works: boolean): State => (works ? "ok" : "down");
const usedIf = (used: boolean, serviceStatus: ServiceStatus): State => (used ? serviceStatus.state : "off");

function service(id: string, name: string, state: State, whileDown: string): Service {
  return { id, name, state, effect: state === "down" ? whileDown : null };
}

/**
 * The state of each service that the server depends on, and the effect of losing it. It is public, so it never quotes a
 * service's errors.
 */
export class Health {
  constructor(private readonly parts: Parts) {}

  services(): Service[] {
    const { heartbeat, nodeFaults, solPrice } = this.parts;
    const heard = heartbeat.ageMs !== null;
    const fromNode = (works: boolean): State => (works || heard ? stateOf(works) : "connecting");
    return [
      service("node", "The Solana node", fromNode(heartbeat.alive), "Prices are not arriving, so exits may not fire."),
      ...nodeFaults.current().map(({ id, what, effect }) => service(`node:${id}`, what, "down", effect)),
      service(
        "solPrice",
        "The SOL price",
        fromNode(solPrice.usd !== null),
        "Dollar figures are unknown, and resting orders wait. Trades and exits still work.",
      ),
      ...this.postSources(),
      ...this.onDemandServices(),
      ...this.storage(),
      ...this.venues(),
    ];
  }

  /** The outside services that are called only when they are needed. */
  onDemandServices(): Service[] {
    const { serviceHealth, hasJupiter, hasTelegram } = this.parts;
    return [
      service(
        "jito",
        "Jito",
        serviceHealth.jito.state,
        "Orders go to the nodes a few seconds late, with no MEV protection.",
      ),
      ...(serviceHealth.sender
        ? [
            service(
              "sender",
              "The fast sender",
              serviceHealth.sender.state,
              "Orders go to the nodes alone, and pay it no tip.",
            ),
          ]
        : []),
      service(
        "jupiter",
        "Jupiter",
        usedIf(hasJupiter, serviceHealth.jupiter),
        "Coins outside the built-in venues cannot be priced or traded. All others can.",
      ),
      service("ipfs", "IPFS", serviceHealth.ipfs.state, "New coins have no picture, and no link to their post."),
      service("telegram", "Telegram", usedIf(hasTelegram, serviceHealth.telegram), "Alerts reach only the terminal."),
    ];
  }

  storage(): Service[] {
    const { disk, backups } = this.parts;
    if (!disk || !backups) return [];
    return [
      service(
        "disk",
        "Storage",
        stateOf(disk.hasRoomFor(0)),
        "The disk is full, so buys are refused. Sales and exits still work.",
      ),
      service(
        "backups",
        "The daily backup",
        backups.dailyKept === 0 ? "off" : stateOf(!backups.failing),
        "The last backup failed. The server's log has the cause.",
      ),
    ];
  }

  private postSources(): Service[] {
    return this.parts.posts
      .sources()
      .map(({ name, title, state }) => service(name, title, SOURCE_STATES[state], "Its posts are not arriving."));
  }

  private venues(): Service[] {
    const results = this.parts.venueTrials.results();
    return [...new Set(results.map(({ venue }) => venue))].map((venue) => {
      const passed = results.every((result) => result.venue !== venue || result.failure === null);
      return service(`venue:${venue}`, venue, stateOf(passed), "A simulated trade there failed, so real ones may too.");
    });
  }
}
