import {
  type DataTypeNode,
  Kysely,
  PostgresDialect,
  type PostgresPoolClient,
  PostgresQueryCompiler,
  type QueryCompiler,
} from "kysely";
import pLimit from "p-limit";
import pg from "pg";
import { messageOf } from "../../protocol/base/errors";
import { DatabaseLost } from "../base/database-lost";
import type { Database } from "./database";
import { tlsFault, withTlsSpeltOut } from "./postgres-tls";
import type { Tables } from "./schema";

/** The SQLSTATE with which the fence refuses a write. */
export const DEPOSED = "MW001";
const CONNECT_MS = 3_000;
/** A wrong password, an unknown role or database: no amount of waiting mends these. */
const MISCONFIGURED = /^(28|3D)/;
/** A broken connection, a shutdown, a session that timed out, a server that is now read-only, or the fence. */
const ENDS_THE_TERM = /^(08|57P|25P03|25006|MW)/;

/** What SQLite means by each type: text that sorts by its bytes, and numbers of 64 bits. */
const AS_IN_SQLITE: Partial<Record<string, string>> = {
  text: 'text collate "C"',
  integer: "bigint",
  real: "double precision",
};

class Compiler extends PostgresQueryCompiler {
  protected override visitDataType({ dataType }: DataTypeNode): void {
    this.append((this.parentNode?.kind === "ColumnDefinitionNode" && AS_IN_SQLITE[dataType]) || dataType);
  }
}

class Dialect extends PostgresDialect {
  override createQueryCompiler(): QueryCompiler {
    return new Compiler();
  }
}

// Slots, heights and counts are far below 2^53. Amounts are text.
const types = new pg.TypeOverrides();
for (const type of [pg.types.builtins.INT8, pg.types.builtins.NUMERIC]) types.setTypeParser(type, Number);

/** PostgreSQL's text cannot hold a NUL, and some of our text (posts, coin names) comes from strangers. */
export const withoutNul = (value: unknown): unknown =>
  typeof value === "string" ? value.replaceAll("\0", "\uFFFD") : value;

/**
 * One connection, on which queries and transactions run in the order that they were asked for, as they do on SQLite.
 * It is never made again: after a break nobody knows what was committed, so whatever was built on it must be rebuilt.
 */
export class Postgres {
  readonly db: Database;
  /** Resolves with the cause. */
  readonly lost: Promise<string>;
  /** A query that takes longer counts as a break. */
  patienceMs: number | undefined;
  private cause: string | undefined;
  private announceLoss: (cause: string) => void = () => undefined;

  private constructor(private readonly client: pg.Client) {
    this.lost = new Promise((resolve) => (this.announceLoss = resolve));
    client.on("error", (error) => this.close(error.message));
    const limit = pLimit(1);
    const query = this.query.bind(this) as unknown as PostgresPoolClient["query"];
    const connect = (): Promise<PostgresPoolClient> =>
      new Promise(
        (lend) => void limit(() => new Promise<void>((release) => lend({ query, release: () => release() }))),
      );
    this.db = new Kysely<Tables>({
      dialect: new Dialect({ pool: { connect, end: () => Promise.resolve(this.close()) } }),
    });
  }

  static async connect(url: string): Promise<Postgres> {
    const options = { connectionTimeoutMillis: CONNECT_MS, keepAlive: true, types };
    let postgres: Postgres | undefined;
    try {
      postgres = new Postgres(new pg.Client({ connectionString: withTlsSpeltOut(url), ...options }));
      await postgres.client.connect();
    } catch (error) {
      const { code = "", message } = error as NodeJS.ErrnoException;
      const fault = tlsFault(error);
      postgres?.close();
      if (!postgres || fault !== undefined || MISCONFIGURED.test(code) || /SASL|SSL|certificate/.test(message))
        throw new Error(`PostgreSQL cannot be used with this DATABASE_URL: ${fault ?? `${message}.`}`, {
          cause: error,
        });
      throw new DatabaseLost(`PostgreSQL cannot be reached: ${message || code}.`);
    }
    return postgres;
  }

  close(cause = "it was closed"): void {
    if (this.cause !== undefined) return;
    this.announceLoss((this.cause = cause));
    this.client.connection.stream.destroy();
  }

  private async query(text: string, parameters: readonly unknown[]): Promise<pg.QueryResult> {
    let giveUp = (): void => this.close("it did not answer in time");
    // If this process was the one that froze, the answer is already waiting, so let I/O run before giving up.
    const timer = this.patienceMs && setTimeout(() => setImmediate(() => giveUp()), this.patienceMs);
    try {
      if (this.cause !== undefined) throw new Error(this.cause);
      return await this.client.query(text, parameters.map(withoutNul));
    } catch (error) {
      if (await this.wasUndone(error)) throw error;
      this.close(messageOf(error));
      throw new DatabaseLost(`The connection to PostgreSQL ended: ${this.cause ?? ""}.`);
    } finally {
      clearTimeout(timer);
      giveUp = () => undefined;
    }
  }

  /**
   * A rollback is certain only if the session survives the error. A server that crashes in a commit may still have
   * written it.
   */
  private async wasUndone(error: unknown): Promise<boolean> {
    if (!(error instanceof pg.DatabaseError) || ENDS_THE_TERM.test(error.code ?? "")) return false;
    // The error's severity is in the server's language. An empty query is answered even in a failed transaction.
    return this.client.query("").then(
      () => true,
      () => false,
    );
  }
}
