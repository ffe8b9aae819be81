import { sql } from "kysely";
import { type Cancel, type Clock, repeat } from "../../protocol/base/clock";
import { messageOf } from "../../protocol/base/errors";
import { DatabaseLost } from "../base/database-lost";
import { type Database, migrate } from "./database";
import { DEPOSED, Postgres } from "./postgres";

const LEASE_MS = 4_000;
/**
 * A longer lease while starting: migrations and replaying fills may delay renewals, and two engines must not keep
 * taking over from each other.
 */
const STARTING_LEASE_MS = 30_000;
const RENEW_MS = 500;
const QUERY_PATIENCE_MS = 30_000;

// The lease table is not made by a migration, since only the lease's holder may migrate. The epoch is a key column, so
// a writer's lock on it blocks a takeover but not a renewal. A write is therefore either committed before the next
// engine reads anything, or refused.
const SET_UP = sql.raw(`do $set_up$ begin
  if current_setting('server_encoding') not in ('UTF8', 'SQL_ASCII') then
    raise 'The PostgreSQL database must have the encoding UTF8.';
  end if;
  perform pg_advisory_xact_lock(hashtext('mintwire lease'));
  if to_regclass('lease') is not null then return; end if;
  create table lease (epoch bigint primary key, expires_at timestamptz not null);
  insert into lease values (0, '-infinity');
  create or replace function fence() returns trigger language plpgsql as $fence$ begin
    perform from lease where epoch::text = current_setting('mintwire.epoch', true) for key share;
    if not found then raise 'only the holder of the lease may write' using errcode = '${DEPOSED}'; end if;
    return null;
  end $fence$;
end $set_up$`);

const FENCE_EVERY_TABLE = sql.raw(`do $$ declare unfenced regclass; begin
  for unfenced in
    select oid from pg_class
    where relkind = 'r' and relnamespace = current_schema()::regnamespace and relname !~ '^(lease$|kysely_)'
      and not exists (select from pg_trigger where tgrelid = pg_class.oid and tgname = 'fence')
  loop
    execute format('create trigger fence before insert or update or delete on %s execute function fence()', unfenced);
  end loop;
end $$`);

/** Picks the lease's holder out of pg_stat_activity. */
const HOLDERS_SESSION = sql`application_name = 'mintwire epoch ' || epoch and datname = current_database()`;

const inMs = (ms: number): ReturnType<typeof sql> => sql`clock_timestamp() + ${ms} * interval '1 ms'`;

/** One engine's time as the active one. Nothing can be written through `db` once it is over. */
export interface LeaseTerm {
  epoch: number;
  db: Database;
  /** Resolves with the cause, when the lease or the database is lost. */
  over: Promise<string>;
  /** Shortens the lease to its working length. */
  started(): Promise<void>;
  /** Finishes the queries already asked for, and gives up the lease, so that a standby need not wait. */
  end(): Promise<void>;
}

/**
 * Competes for the lease: the right to be the active engine, kept in one row and timed by the database's clock. Each
 * instance wins at most one term.
 */
export class LeaseClient {
  private constructor(
    private readonly url: string,
    readonly connection: Postgres,
    private readonly clock: Clock,
  ) {}

  static async connect(url: string, clock: Clock): Promise<LeaseClient> {
    const connection = await Postgres.connect(url);
    connection.patienceMs = LEASE_MS;
    try {
      await SET_UP.execute(connection.db);
    } catch (error) {
      connection.close();
      throw error;
    }
    return new LeaseClient(url, connection, clock);
  }

  /** Undefined while another holds the lease. */
  async claim(): Promise<LeaseTerm | undefined> {
    // Treat any failure, such as a full disk, as temporary.
    const epoch = await this.takeIfLapsed().catch((error: unknown) => {
      throw new DatabaseLost(messageOf(error));
    });
    return epoch === undefined ? undefined : this.begin(epoch);
  }

  private async takeIfLapsed(): Promise<number | undefined> {
    const { db } = this.connection;
    // Shorten a starting lease whose holder has no session: that engine has died, or never learnt that it won.
    await sql`update lease set expires_at = ${inMs(LEASE_MS)} where expires_at > ${inMs(LEASE_MS)}
      and not exists (select from pg_stat_activity where ${HOLDERS_SESSION})`.execute(db);
    // A frozen engine may be in the middle of a transaction, and its locks would outlast the lease.
    await sql`select pg_terminate_backend(pid) from lease, pg_stat_activity
      where expires_at < clock_timestamp() and ${HOLDERS_SESSION} and usename = current_user`.execute(db);
    const { rows } = await sql<{ epoch: number }>`update lease
      set epoch = epoch + 1, expires_at = ${inMs(STARTING_LEASE_MS)}
      where expires_at < clock_timestamp() returning epoch`.execute(db);
    return rows[0]?.epoch;
  }

  private async begin(epoch: number): Promise<LeaseTerm> {
    const { connection, clock } = this;
    let lengthMs = STARTING_LEASE_MS;
    const renew = async (): Promise<void> => {
      try {
        const renewal = sql`update lease set expires_at = ${inMs(lengthMs)} where epoch = ${epoch}`;
        if ((await renewal.execute(connection.db)).numAffectedRows !== 1n) connection.close("another engine took over");
      } catch (error) {
        connection.close(messageOf(error));
      }
    };
    const stopRenewing: Cancel = repeat(clock, RENEW_MS, renew);
    let work: Postgres | undefined;
    const end = async (): Promise<void> => {
      // Components save as they stop, without being awaited. Queries run in order, so this one waits for those saves.
      if (work) await sql`select`.execute(work.db).catch(() => undefined);
      stopRenewing();
      work?.close();
      lengthMs = 0;
      await renew();
      connection.close();
    };
    try {
      work = await Postgres.connect(this.url);
      void connection.lost.then((cause) => work?.close(cause));
      // The idle time-out frees a frozen engine's locks when the standby has another role and so cannot terminate its
      // session.
      await sql
        .raw(
          `set mintwire.epoch = ${epoch}; set application_name = 'mintwire epoch ${epoch}';
           set idle_in_transaction_session_timeout = ${STARTING_LEASE_MS}; set synchronous_commit = on`,
        )
        .execute(work.db);
      // Renew now, since a standby may have shortened the lease before this session had its name.
      await renew();
      await migrate(work.db);
      await FENCE_EVERY_TABLE.execute(work.db);
      work.patienceMs = QUERY_PATIENCE_MS;
      const started = (): Promise<void> => ((lengthMs = LEASE_MS), renew());
      return { epoch, db: work.db, over: work.lost, started, end };
    } catch (error) {
      await end();
      throw error instanceof Error && error.cause instanceof DatabaseLost ? error.cause : error;
    }
  }
}
