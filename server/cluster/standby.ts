import { type Clock, repeat, sleep } from "../../protocol/base/clock";
import { DatabaseLost } from "../base/database-lost";
import type { Log } from "../base/log";
import type { Database } from "../store/database";
import { LeaseClient, type LeaseTerm } from "../store/lease";
import type { Bus } from "./bus";
import { type Beat, BEAT_MS, EVERY_API } from "./messages";

const CLAIM_MS = 250;

interface Parts {
  databaseUrl: string;
  bus: Bus;
  clock: Clock;
  log: Log;
  /** Checks in advance that this process could take over, and rejects if not. */
  vet(db: Database): Promise<void>;
  /** Builds an engine from the database alone. */
  serve(term: LeaseTerm): Promise<{ close(): Promise<void> }>;
}

/** Stands by, serves while it holds the lease, and stands by again. Nothing in memory outlives a term. */
export class Standby {
  private running: Promise<void> | undefined;
  private state: "starting" | "noDatabase" | "standby" | "active" = "starting";
  private stopped = false;
  private interrupt: () => void = () => undefined;

  constructor(private readonly parts: Parts) {}

  /** Resolves once it is stopped, and rejects on a fault that waiting cannot mend. */
  run(): Promise<void> {
    const stopBeating = repeat(this.parts.clock, BEAT_MS, () => this.beat());
    return (this.running = this.takeTerms().finally(stopBeating));
  }

  async stop(): Promise<void> {
    this.stopped = true;
    this.interrupt();
    await this.running?.catch(() => undefined);
  }

  private async takeTerms(): Promise<void> {
    const { clock, log } = this.parts;
    for (let connectedOnce = false; !this.stopped; await this.pause()) {
      let candidate: LeaseClient | undefined;
      try {
        candidate = await LeaseClient.connect(this.parts.databaseUrl, clock);
        connectedOnce = true;
        const term = await this.awaitTerm(candidate);
        if (term) await this.serve(term).finally(() => term.end());
      } catch (error) {
        // Once the settings have worked, keep retrying: a server that is being restored may reject them for a while.
        if (!(error instanceof DatabaseLost) && (candidate || !connectedOnce)) throw error;
        if (this.state !== "noDatabase") log.warn({ cause: (error as Error).message }, "waiting for PostgreSQL");
        this.become("noDatabase");
      } finally {
        candidate?.connection.close();
      }
    }
  }

  private pause(): Promise<void> {
    return sleep(this.parts.clock, this.stopped ? 0 : CLAIM_MS);
  }

  private async awaitTerm(candidate: LeaseClient): Promise<LeaseTerm | undefined> {
    const { clock, log } = this.parts;
    await this.parts.vet(candidate.connection.db);
    this.become("standby");
    for (let tries = 0; !this.stopped; tries++) {
      const term = await candidate.claim();
      if (term) return term;
      if (tries === 0) log.info("standing by: another engine holds the lease");
      await sleep(clock, CLAIM_MS);
    }
    return undefined;
  }

  private async serve(term: LeaseTerm): Promise<void> {
    const { epoch } = term;
    const serving = await this.parts.serve(term);
    this.state = "active";
    this.parts.log.info({ epoch }, "this engine is active");
    const cause = await new Promise<string | undefined>((resolve) => {
      this.interrupt = () => resolve(undefined);
      if (this.stopped) resolve(undefined);
      void term.over.then(resolve);
    });
    if (cause !== undefined) this.parts.log.warn({ epoch, cause }, "this engine is no longer active");
    await serving.close();
    this.state = "starting";
  }

  private become(state: "noDatabase" | "standby"): void {
    this.state = state;
    this.beat();
  }

  private beat(): void {
    if (this.state === "active" || this.state === "starting") return;
    this.parts.bus.publish(EVERY_API, { kind: "standby", hasDatabase: this.state === "standby" } satisfies Beat);
  }
}
