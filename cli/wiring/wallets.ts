import { Archive } from "../../server/wallets/archive";
import { Balances } from "../../server/wallets/balances";
import type { WalletParts } from "../../server/wallets/parts";
import { Vault } from "../../server/wallets/vault";
import { Wallets } from "../../server/wallets/wallets";
import type { Given, Wired } from "./infrastructure";

export async function wireWallets(given: Given<"rpc" | "watcher">): Promise<Wired<WalletParts>> {
  const { masterKey, db, rpc, subscriptions, watcher, clock, log } = given;
  const wallets = new Wallets(db, clock);
  await wallets.load();
  const balances = new Balances(wallets, { rpc, subscriptions, watcher, clock, log });
  const archive = new Archive({ db, wallets, clock, log });
  return { parts: { vault: new Vault(masterKey), wallets, balances, archive }, running: [balances, archive] };
}
