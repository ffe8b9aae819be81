import { PracticeTrader } from "../../server/accounts/practice-trader";
import { Sessions } from "../../server/accounts/sessions";
import { UserSettings } from "../../server/accounts/user-settings";
import { Users } from "../../server/accounts/users";
import { Balances } from "../../server/wallets/balances";
import { subkey, Vault } from "../../server/wallets/vault";
import { Wallets } from "../../server/wallets/wallets";
import type { ChainParts } from "./chain";
import type { Surroundings } from "./surroundings";

export interface AccountParts {
  users: Users;
  sessions: Sessions;
  settings: UserSettings;
  practiceTrader: PracticeTrader | undefined;
  vault: Vault;
  wallets: Wallets;
  balances: Balances;
}

export async function wireAccounts(parts: Surroundings & ChainParts): Promise<AccountParts> {
  const { mode, masterKey, db, clock } = parts;
  const wallets = new Wallets(db, clock);
  await wallets.load();
  const accounts = {
    users: new Users(db, clock),
    sessions: new Sessions(db, subkey(masterKey, "access tokens"), clock),
    settings: new UserSettings(db),
    vault: new Vault(masterKey),
    wallets,
    balances: new Balances(wallets, parts),
  };
  return {
    ...accounts,
    practiceTrader: mode === "practice" ? new PracticeTrader({ ...parts, ...accounts }) : undefined,
  };
}
