import { Documents } from "../../server/accounts/documents";
import type { AccountParts } from "../../server/accounts/parts";
import { PracticeTrader } from "../../server/accounts/practice-trader";
import { Sessions } from "../../server/accounts/sessions";
import { UserSettings } from "../../server/accounts/user-settings";
import { Users } from "../../server/accounts/users";
import type { WalletParts } from "../../server/wallets/parts";
import { subkey } from "../../server/wallets/vault";
import type { Given, Wired } from "./surroundings";

export function wireAccounts(given: Given<keyof WalletParts | "rpc" | "billing">): Wired<AccountParts> {
  const { mode, masterKey, db, clock } = given;
  const accounts = {
    users: new Users(db, clock),
    sessions: new Sessions(db, subkey(masterKey, "access tokens"), clock),
    settings: new UserSettings(db),
    documents: new Documents(db),
  };
  const practiceTrader = mode === "practice" ? new PracticeTrader({ ...given, ...accounts }) : undefined;
  return { parts: { ...accounts, practiceTrader }, running: [] };
}
