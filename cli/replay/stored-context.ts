import { existsSync } from "node:fs";
import { systemClock } from "../../protocol/base/clock";
import { Signal } from "../../protocol/base/signal";
import type { Mode } from "../../protocol/instance/instance";
import { sameHandle } from "../../protocol/posts/handles";
import { percentToBps } from "../../protocol/solana/money";
import { UserSettings } from "../../server/accounts/user-settings";
import { Users } from "../../server/accounts/users";
import { Strategies } from "../../server/automation/exits/strategies";
import { LandingDelay } from "../../server/execution/paper/landing-delay";
import { type ReplayContext, walletChooser } from "../../server/research/replay-terms";
import type { Database } from "../../server/store/database";
import { withSnapshot } from "../../server/store/snapshot";
import { Wallets } from "../../server/wallets/wallets";
import { databaseFile } from "../data/data-folder";
import type { Environment } from "../settings/environment";
import { readSettings } from "../settings/settings";
import { billingSettingsSchema } from "../wiring/billing";
import { readSender, staleBuySchema } from "../wiring/landing-settings";
import { readMostFeeBps } from "../wiring/venues";
import { printable } from "./replay-text";

type ServerTerms = Omit<ReplayContext["server"], "delayMs">;

function serverTerms(env: Environment): ServerTerms {
  return {
    buyStaleMs: readSettings(staleBuySchema, env).BUY_STALE_SECONDS * 1_000,
    mostFeeBps: readMostFeeBps(env),
    senderTip: readSender(env)?.tip,
    // A server waives this fee while its treasury is empty, which only the node could tell us.
    platformFeeRate: percentToBps(readSettings(billingSettingsSchema, env).PLATFORM_FEE_PERCENT),
  };
}

/** It must only read: PostgreSQL is not copied first. */
async function contextIn(db: Database, mode: Mode, server: ServerTerms): Promise<ReplayContext | undefined> {
  const userId = await new Users(db, systemClock).idOf(mode === "live" ? "owner" : "practice");
  if (userId === undefined) return undefined;
  const wallets = new Wallets(db, systemClock);
  const strategies = new Strategies(db, systemClock);
  const landingDelay = new LandingDelay(db, { updated: new Signal() });
  await wallets.load();
  await strategies.load({
    report(_, warning) {
      if (warning.userId === userId) console.error(printable(`mintwire: ${warning.title}. ${warning.body}`));
    },
  });
  await landingDelay.load();
  const watched = await db.selectFrom("watched_accounts").selectAll().orderBy("ordinal").execute();
  return {
    userId,
    settings: await new UserSettings(db).of(userId),
    strategies,
    walletIdOf: walletChooser(wallets, userId),
    findAuthor(handle) {
      const account = watched.find((other) => sameHandle(other.handle, handle));
      return account && { network: account.network, handle: account.handle, id: account.account_id ?? undefined };
    },
    simulated: mode === "practice",
    server: { ...server, delayMs: landingDelay.current().ms },
  };
}

async function withPostgres<Result>(url: string, read: (db: Database) => Promise<Result>): Promise<Result> {
  const { Postgres } = await import("../../server/store/postgres");
  const postgres = await Postgres.connect(url);
  return read(postgres.db).finally(() => postgres.close());
}

/** What a line means to the owner or the practice trader, as the server would take it. */
export async function loadContext(environment: Environment, mode: Mode, dataFolder: string): Promise<ReplayContext> {
  // The only one of these settings that a practice server takes.
  const env: Environment = mode === "live" ? environment : { BUY_STALE_SECONDS: environment.BUY_STALE_SECONDS };
  const server = serverTerms(env);
  const path = databaseFile(dataFolder);
  if (!env.DATABASE_URL && !existsSync(path)) throw new Error(`There is no database in ${dataFolder}. Check DATA_DIR.`);
  const read = (db: Database): Promise<ReplayContext | undefined> => contextIn(db, mode, server);
  const context = await (env.DATABASE_URL ? withPostgres(env.DATABASE_URL, read) : withSnapshot(path, read));
  if (context) return context;
  const who = mode === "live" ? "Sign in as the owner" : "Open the practice terminal";
  throw new Error(`${who} once first: a replay trades with your settings, and there are none yet.`);
}
