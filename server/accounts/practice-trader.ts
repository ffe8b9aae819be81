import { z } from "zod";
import { solToLamports } from "../../protocol/solana/money";
import { SerialQueues } from "../base/queues";
import type { Rpc } from "../chain/rpc";
import type { Balances } from "../wallets/balances";
import type { Vault } from "../wallets/vault";
import type { Wallets } from "../wallets/wallets";
import type { UserSettings } from "./user-settings";
import type { Profile, Users } from "./users";

const WALLET_NAMES = ["Wallet 1", "Wallet 2"];
const STARTING_SOL = 10;
const SLIPPAGE_PERCENT = 10;

interface Parts {
  users: Users;
  settings: UserSettings;
  wallets: Wallets;
  balances: Balances;
  vault: Vault;
  rpc: Rpc;
}

/** The one user of practice mode, who needs no sign-in and starts with play money. */
export class PracticeTrader {
  private readonly entries = new SerialQueues();

  constructor(private readonly parts: Parts) {}

  enter(): Promise<Profile> {
    return this.entries.run("practice", async () => {
      const user = await this.parts.users.admit("practice", { username: "Practice", photoUrl: null });
      if (this.parts.wallets.of(user.id).length === 0) await this.equip(user.id);
      return user;
    });
  }

  /** Funds the keys before it saves the wallets, so that a failure leaves no empty wallet behind. */
  private async equip(userId: string): Promise<void> {
    const { settings, wallets, balances, vault, rpc } = this.parts;
    const keys = WALLET_NAMES.map((name) => ({ name, key: vault.generate() }));
    for (const { key } of keys) {
      await rpc.call("requestAirdrop", [key.address, Number(solToLamports(STARTING_SOL))], z.string());
    }
    await settings.change(userId, { tradingPreferences: { slippagePercentage: SLIPPAGE_PERCENT } });
    for (const { name, key } of keys) await wallets.add(userId, name, key);
    await Promise.all(wallets.of(userId).map((wallet) => balances.of(wallet).refresh()));
  }
}
