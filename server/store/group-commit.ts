import { DatabaseLost } from "../base/database-lost";
import type { Database } from "./database";

type Write<Result> = (db: Database) => Promise<Result>;

interface Waiting {
  /** Resolves with the function that hands over its result, to be called once that is committed. */
  inGroup: Write<() => void>;
  alone: () => Promise<void>;
  reject: (error: unknown) => void;
}

/**
 * Lets a burst of writes share one flush to disk. A write that finds no other under way starts at once, and those that
 * come meanwhile are committed together after it. None resolves before it is on disk.
 */
export class GroupCommit {
  /** Undefined while no write is under way. */
  private waiting: Waiting[] | undefined;

  constructor(private readonly db: Database) {}

  /** For a single statement, which needs no transaction of its own. */
  statement<Result>(write: Write<Result>): Promise<Result> {
    return this.run(write, () => write(this.db));
  }

  /** It may be undone and run again, so it must change nothing but the database. */
  transaction<Result>(write: Write<Result>): Promise<Result> {
    return this.run(write, () => this.db.transaction().execute(write));
  }

  private run<Result>(write: Write<Result>, alone: () => Promise<Result>): Promise<Result> {
    const { waiting } = this;
    if (waiting) {
      return new Promise((resolve, reject) => {
        const inGroup = (db: Database): Promise<() => void> => write(db).then((result) => () => resolve(result));
        waiting.push({ inGroup, alone: () => alone().then(resolve, reject), reject });
      });
    }
    const first = alone();
    this.waiting = [];
    const next = (): Promise<void> => this.commitWaiting();
    void first.then(next, next);
    return first;
  }

  private async commitWaiting(): Promise<void> {
    while (this.waiting?.length) await this.commit(this.waiting.splice(0));
    this.waiting = undefined;
  }

  private async commit(group: Waiting[]): Promise<void> {
    if (group.length === 1) return group[0]?.alone();
    try {
      const handOvers = await this.db.transaction().execute(async (db) => {
        const done = [];
        for (const { inGroup } of group) done.push(await inGroup(db));
        return done;
      });
      for (const handOver of handOvers) handOver();
    } catch (error) {
      // Nobody knows whether it was committed, so nothing may be tried again.
      if (error instanceof DatabaseLost) return group.forEach(({ reject }) => reject(error));
      // It was all undone. One write's fault must not fail the others.
      for (const { alone } of group) await alone();
    }
  }
}
