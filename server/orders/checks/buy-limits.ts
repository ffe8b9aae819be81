import type { Settings } from "../../../protocol/accounts/settings";
import type { Clock } from "../../../protocol/base/clock";
import { Refusal } from "../../../protocol/base/errors";
import type { Address } from "../../../protocol/solana/address";
import { solText, solToLamports } from "../../../protocol/solana/money";
import type { Halts } from "../../accounts/halts";
import type { UserSettings } from "../../accounts/user-settings";
import type { Billing } from "../../billing/billing";
import type { Outbox } from "../../execution/outbox";
import type { PositionStore } from "../../positions/position-store";
import { isoTime } from "../../store/database";
import type { Disk } from "../../store/disk";
import { isPaper, type TradingWallet, type Wallets } from "../../wallets/wallets";

interface Parts {
  positionStore: PositionStore;
  outbox: Outbox;
  wallets: Wallets;
  halts: Halts;
  billing: Billing;
  settings: Pick<UserSettings, "hasLostLimits">;
  /** Absent when the database is not on this machine. */
  disk?: Disk;
  clock: Clock;
}

/** Everything that may hold back a buy. None of it applies to a sale. Paper and real wallets are counted apart. */
export class BuyLimits {
  constructor(private readonly parts: Parts) {}

  /** The lock holds until midnight UTC, even if later sales win the loss back or a real wallet is deleted. */
  today(userId: string, { limits }: Settings, paper = false): { realised: bigint; locked: boolean } {
    const { positionStore, wallets, clock } = this.parts;
    const midnight = isoTime(clock.now()).slice(0, 10);
    const counted = wallets
      .idsEverOf(userId)
      .filter((id) => wallets.isPaper(id) === paper && (!paper || wallets.get(id)));
    const results = counted.flatMap((id) => positionStore.resultsSince(id, midnight));
    let [realised, worst] = [0n, 0n];
    for (const result of results.sort((a, b) => Number(a.at > b.at) - Number(a.at < b.at))) {
      realised += result.realised;
      if (realised < worst) worst = realised;
    }
    return { realised, locked: limits.dailyLossSol !== null && -worst >= solToLamports(limits.dailyLossSol) };
  }

  check(wallet: TradingWallet, mint: Address, amount: bigint, settings: Settings): void {
    const { userId } = wallet;
    const paper = isPaper(wallet);
    const { halts, billing, disk } = this.parts;
    const { maxOrderSol, maxCoinSol, dailyLossSol } = settings.limits;
    disk?.requireRoomToBuy();
    if (halts.of(userId)) throw new Refusal("limit.halted", "Buys are halted. Resume buying to place this order.");
    if (!paper && billing.statusOf(userId) !== "active") {
      throw new Refusal("billing.planRequired", "Buying needs a current plan. You can still sell and withdraw.");
    }
    if (this.parts.settings.hasLostLimits(userId)) {
      throw new Refusal(
        "service.unavailable",
        "Your stored limits could not be read. Set them again in Settings to buy.",
      );
    }
    if (maxOrderSol !== null && amount > solToLamports(maxOrderSol)) {
      throw new Refusal("limit.exceeded", `${solText(amount)} is over your limit of ${maxOrderSol} SOL per order.`);
    }
    const stake = maxCoinSol === null ? 0n : this.stakeIn(userId, mint, paper);
    if (maxCoinSol !== null && stake + amount > solToLamports(maxCoinSol)) {
      throw new Refusal(
        "limit.exceeded",
        `With ${solText(stake)} already in this coin, that is over your limit of ${maxCoinSol} SOL per coin.`,
      );
    }
    if (dailyLossSol !== null && this.today(userId, settings, paper).locked) {
      throw new Refusal(
        "limit.exceeded",
        `Today's losses reached your limit of ${dailyLossSol} SOL. Buys are locked until midnight UTC.`,
      );
    }
  }

  /** What the tokens now held cost, plus pending buys, over the user's wallets of one kind. */
  private stakeIn(userId: string, mint: Address, paper: boolean): bigint {
    const { wallets, positionStore, outbox } = this.parts;
    let stake = 0n;
    for (const wallet of wallets.of(userId)) {
      if (isPaper(wallet) !== paper) continue;
      stake += positionStore.get(wallet.id, mint).position?.entryCost ?? 0n;
      for (const { action, amount_in } of outbox.pendingOf(wallet.id, mint))
        if (action === "buy") stake += BigInt(amount_in ?? 0);
    }
    return stake;
  }
}
