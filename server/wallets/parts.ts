import type { Archive } from "./archive";
import type { Balances } from "./balances";
import type { Vault } from "./vault";
import type { Wallets } from "./wallets";

export interface WalletParts {
  vault: Vault;
  wallets: Wallets;
  balances: Balances;
  archive: Archive;
}
