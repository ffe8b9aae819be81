import type { Clock } from "../../protocol/base/clock";
import { Admission } from "../../server/accounts/admission";
import { ApiKeys } from "../../server/accounts/api-keys";
import { Documents } from "../../server/accounts/documents";
import { OwnerTokens } from "../../server/accounts/owner-tokens";
import type { AccountParts } from "../../server/accounts/parts";
import { PracticeTrader } from "../../server/accounts/practice-trader";
import { Sessions } from "../../server/accounts/sessions";
import { SignIns } from "../../server/accounts/sign-ins";
import { TelegramOidc } from "../../server/accounts/telegram-oidc";
import { TelegramWidget } from "../../server/accounts/telegram-widget";
import { TierIds } from "../../server/accounts/tier-ids";
import { UserSettings } from "../../server/accounts/user-settings";
import { Users } from "../../server/accounts/users";
import type { Log } from "../../server/base/log";
import { UnreadableRows } from "../../server/store/unreadable-rows";
import { subkey } from "../../server/wallets/vault";
import { type AccessSettings, readAccessSettings } from "./access-settings";
import type { Given, Wired } from "./infrastructure";

type Needs = "rpc" | "wallets" | "balances" | "vault" | "billing" | "posts";

function wireTelegram(env: AccessSettings, clock: Clock, log: Log): AccountParts["telegram"] {
  const { TELEGRAM_BOT_TOKEN: token, TELEGRAM_CLIENT_ID: clientId, TELEGRAM_CLIENT_SECRET: clientSecret } = env;
  const widget = token
    ? new TelegramWidget({ token, username: env.TELEGRAM_BOT_USERNAME, apiUrl: env.TELEGRAM_API_URL }, clock)
    : undefined;
  const oidc =
    clientId && clientSecret
      ? new TelegramOidc({ issuer: env.TELEGRAM_OIDC_ISSUER, clientId, clientSecret }, log)
      : undefined;
  // A bot that has moved to OIDC has no working widget.
  return { widget, oidc, method: oidc ? "oidc" : widget ? "widget" : null };
}

export function wireAccounts(given: Given<Needs>): Wired<AccountParts> {
  const { mode, masterKey, db, rpc, wallets, balances, vault, billing, clock, log } = given;
  const env = readAccessSettings(given.env);
  const admission = new Admission({ ownerId: env.TELEGRAM_OWNER_ID, allowedIds: env.TELEGRAM_ALLOWED_IDS }, billing);
  const users = new Users(db, clock);
  const sessions = new Sessions(db, subkey(masterKey, "access tokens"), admission, clock);
  const unreadable = new UnreadableRows({ notices: given.notices, log });
  const settings = new UserSettings(db, unreadable);
  const documents = new Documents(db);
  const practiceTrader =
    mode === "practice" ? new PracticeTrader({ users, settings, wallets, balances, vault, rpc, clock }) : undefined;
  const ownerTokens = new OwnerTokens(masterKey, clock);
  const signIns = new SignIns({ users, sessions, db, clock, admission, ownerTokens, practiceTrader });
  const apiKeys = new ApiKeys({ db, clock, billing, admission, ended: sessions.ended });
  const telegram = wireTelegram(env, clock, log);
  return {
    parts: {
      users,
      sessions,
      settings,
      unreadable,
      documents,
      admission,
      practiceTrader,
      signIns,
      apiKeys,
      telegram,
      publicUrl: env.PUBLIC_URL,
    },
    running: [apiKeys, new TierIds({ settings, posts: given.posts, log })],
  };
}
