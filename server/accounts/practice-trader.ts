import { z } from "zod";
import { type Clock, sleep } from "../../protocol/base/clock";
import { solToLamports } from "../../protocol/solana/money";
import { PLAY_MONEY_SOL } from "../../protocol/wallets/limits";
import { SerialQueues } from "../base/queues";
import { NodeError } from "../chain/nodes/node-error";
import type { Rpc } from "../chain/rpc";
import type { Balances } from "../wallets/balances";
import type { SealedKey, Vault } from "../wallets/vault";
import type { Wallets } from "../wallets/wallets";
import type { UserSettings } from "./user-settings";
import type { Profile, Users } from "./users";

const WALLET_NAMES = ["Wallet 1", "Wallet 2"];
const SLIPPAGE_PERCENT = 10;
/** The practice net answers nothing while it plays its opening history, which takes long on a busy machine. */
const NET_WAIT = { mostMs: 20_000, pauseMs: 250 };

interface Parts {
  users: Users;
  settings: UserSettings;
  wallets: Wallets;
  balances: Balances;
  vault: Vault;
  rpc: Rpc;
  clock: Clock;
}

/** The one user of practice mode, who needs no sign-in and starts with play money. */
export class PracticeTrader {
  private readonly entries = new SerialQueues();

  constructor(private readonly parts: Parts) {}

  /** The keys are funded before anything is stored, so that a failure leaves no trader without wallets behind. */
  enter(): Promise<Profile> {
    const { users, wallets } = this.parts;
    return this.entries.run("practice", async () => {
      const knownId = await users.idOf("practice");
      const keys = new Map<string, SealedKey>();
      if (knownId === undefined || wallets.of(knownId).length === 0)
        for (const name of WALLET_NAMES) keys.set(name, await this.fundedKey());
      const user = await users.admit("practice", { username: "Practice", photoUrl: null });
      if (keys.size > 0) await this.equip(user.id, keys);
      return user;
    });
  }

  /** Each try has a new key, since an airdrop that timed out may still arrive. */
  private async fundedKey(): Promise<SealedKey> {
    const { vault, rpc, clock } = this.parts;
    for (const giveUpAt = clock.monotonic() + NET_WAIT.mostMs; ; await sleep(clock, NET_WAIT.pauseMs)) {
      const key = vault.generate();
      try {
        await rpc.call("requestAirdrop", [key.address, Number(solToLamports(PLAY_MONEY_SOL))], z.string());
        return key;
      } catch (error) {
        if (!(error instanceof NodeError) || clock.monotonic() >= giveUpAt) throw error;
      }
    }
  }

  private async equip(userId: string, keys: Map<string, SealedKey>): Promise<void> {
    const { settings, wallets, balances } = this.parts;
    await settings.change(userId, { tradingPreferences: { slippagePercentage: SLIPPAGE_PERCENT } });
    for (const [name, key] of keys) await wallets.add(userId, name, key);
    await Promise.all(wallets.of(userId).map((wallet) => balances.of(wallet).refresh()));
  }
}
