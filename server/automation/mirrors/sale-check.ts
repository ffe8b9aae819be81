import type { Cancel, Clock } from "../../../protocol/base/clock";
import type { Address } from "../../../protocol/solana/address";
import { backOffMs } from "../../../protocol/base/back-off";
import { attempt, type Log } from "../../base/log";
import type { Rpc } from "../../chain/rpc";
import type { AccountWatcher, Watch } from "../../chain/subscriptions/account-watcher";
import { type Mint, readTokenAccount } from "../../chain/tokens";
import { holdingChangeIn, walletTradesIn } from "../../market/traders/wallet-trades";
import { holdingOf } from "../../venues/token-instructions";
import type { MirrorEvent, MirrorMemory } from "./decide-mirror";

export interface SaleCheckParts {
  watcher: Pick<AccountWatcher, "watchUnhurried">;
  spareRpc: Rpc;
  clock: Clock;
  log: Log;
}

const MOST_TRANSACTIONS = 20;
/** The pause grows while checks follow each other, which bounds what a bot's account can cost. */
const PAUSE_MS = { first: 2_000, most: 120_000 };
const TRIES_BEFORE_TELLING = 4;

/**
 * Finds the sales that were not heard: while the server was down or blind, or that a subscription lost. It watches the
 * wallet's token account, and reads its history whenever the balance has changed.
 */
export class SaleCheck {
  private readonly account: Address;
  private readonly watch: Watch;
  private balance: bigint | undefined;
  /** The balance after the last transaction that was read. */
  private explained: bigint | undefined;
  private failures = 0;
  private rounds = 0;
  private checkedAt = -Infinity;
  /** Set from when a check is scheduled until it has ended. */
  private cancelCheck: Cancel | undefined;
  private cancelled = false;

  constructor(
    private readonly parts: SaleCheckParts,
    private readonly mint: Mint,
    private readonly memory: () => MirrorMemory,
    private readonly report: (event: MirrorEvent) => void,
  ) {
    this.account = holdingOf(memory().address, mint);
    this.watch = parts.watcher.watchUnhurried([this.account], ([account]) => {
      this.balance = readTokenAccount(account)?.amount ?? 0n;
      this.schedule();
    });
  }

  cancel(): void {
    this.cancelled = true;
    this.cancelCheck?.();
    this.watch.cancel();
  }

  private schedule(): void {
    const { clock } = this.parts;
    if (this.cancelled || this.cancelCheck || this.balance === this.explained) return;
    if (clock.monotonic() - this.checkedAt > PAUSE_MS.most) this.rounds = 0;
    this.cancelCheck = clock.after(backOffMs(PAUSE_MS, this.rounds++), () => void this.check());
  }

  private async check(): Promise<void> {
    const { clock, log } = this.parts;
    const { balance } = this;
    const balances = [this.explained];
    await attempt(log, "read a followed wallet's transactions", this.readHistory(balances));
    // A node can show a new balance before it lists the transaction.
    this.failures = balances.includes(balance) ? 0 : this.failures + 1;
    if (this.failures === TRIES_BEFORE_TELLING) this.report({ type: "gap" });
    this.checkedAt = clock.monotonic();
    this.cancelCheck = undefined;
    this.schedule();
  }

  /** Adds the balance after each transaction to `balances`. */
  private async readHistory(balances: (bigint | undefined)[]): Promise<void> {
    const { spareRpc } = this.parts;
    const { address: wallet, checked } = this.memory();
    const mint = this.mint.address;
    const listed = await spareRpc.signaturesFor(this.account, MOST_TRANSACTIONS);
    const known = listed.findIndex(({ signature }) => signature === checked.signature);
    // After a start, the last known transaction is read again, for its balance.
    const end = this.explained === undefined ? known + 1 : known;
    const fresh = known < 0 ? listed.filter(({ slot }) => slot > checked.slot) : listed.slice(0, end);
    if (known < 0 && fresh.length > 0) this.report({ type: "gap" });

    for (const { signature, slot, err } of fresh.toReversed()) {
      if (this.cancelled) return;
      if (err === null) {
        const transaction = await spareRpc.transaction(signature);
        if (!transaction) return;
        const holding = holdingChangeIn(transaction, wallet, mint);
        const isSale = walletTradesIn(transaction, wallet).some((trade) => trade.mint === mint);
        if (holding.after < holding.before) this.report({ type: "fell", signature, slot, isSale, ...holding });
        this.explained = transaction.tokensAfter.find(({ account }) => account === this.account)?.amount ?? 0n;
        balances.push(this.explained);
        this.report({ type: "checked", signature, slot });
      }
    }
  }
}
