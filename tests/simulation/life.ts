import { type DatabaseConnection, type Dialect, Kysely } from "kysely";
import type Libsql from "libsql";
import type { Cancel, Clock } from "../../protocol/base/clock";
import { sqliteDialect } from "../../server/store/database";
import type { Tables } from "../../server/store/schema";

const never = new Promise<never>(() => {});

/**
 * One run of the server process. Every statement and every call to a node is a step, and it can die before or after
 * any of them. Once dead, none of its timers fire and nothing that it waits for ever comes.
 */
export class Life {
  dead = false;
  stepsLeft = Infinity;
  readonly clock: Clock;
  readonly db: Kysely<Tables>;
  private timers = new Set<Cancel>();

  constructor(
    private file: Libsql.Database,
    clock: Clock,
    private onDeath: () => void,
  ) {
    this.clock = {
      now: () => clock.now(),
      monotonic: () => clock.monotonic(),
      jitter: () => clock.jitter(),
      after: (delayMs, task) => {
        if (this.dead) return () => {};
        const cancel = clock.after(delayMs, () => {
          this.timers.delete(cancel);
          task();
        });
        this.timers.add(cancel);
        return cancel;
      },
    };
    this.db = new Kysely({ dialect: this.mortal(sqliteDialect(file)) });
  }

  async step<Result>(work: () => Promise<Result>): Promise<Result> {
    if (!this.survives()) return never;
    const done = await work().then(
      (value) => () => value,
      (error) => () => Promise.reject(error),
    );
    return this.survives() ? done() : never;
  }

  kill() {
    if (this.dead) return;
    this.dead = true;
    for (const cancel of this.timers) cancel();
    if (this.file.inTransaction) this.file.exec("rollback");
    this.onDeath();
  }

  private survives() {
    if (--this.stepsLeft < 0) this.kill();
    return !this.dead;
  }

  private mortal(dialect: Dialect): Dialect {
    const driver = dialect.createDriver();
    const acquire = driver.acquireConnection.bind(driver);
    driver.acquireConnection = async () => {
      const connection = await acquire();
      const executeQuery: DatabaseConnection["executeQuery"] = (query) =>
        this.step(() => connection.executeQuery(query));
      return { executeQuery, streamQuery: connection.streamQuery };
    };
    return Object.assign(dialect, { createDriver: () => driver });
  }
}
