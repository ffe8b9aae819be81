import type { ChainParts } from "../../server/chain/parts";
import { Archive } from "../../server/wallets/archive";
import { Balances } from "../../server/wallets/balances";
import type { WalletParts } from "../../server/wallets/parts";
import { Vault } from "../../server/wallets/vault";
import { Wallets } from "../../server/wallets/wallets";
import type { Given, Wired } from "./infrastructure";

export async function wireWallets(given: Given<keyof ChainParts>): Promise<Wired<WalletParts>> {
  const wallets = new Wallets(given.db, given.clock);
  await wallets.load();
  const balances = new Balances(wallets, given);
  const archive = new Archive({ ...given, wallets });
  return { parts: { vault: new Vault(given.masterKey), wallets, balances, archive }, running: [balances, archive] };
}
