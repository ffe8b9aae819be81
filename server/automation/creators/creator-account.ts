import type { Cancel, Clock } from "../../../protocol/base/clock";
import type { Address } from "../../../protocol/solana/address";
import { backOffMs } from "../../../protocol/base/back-off";
import { attempt, type Log } from "../../base/log";
import type { ChainTransaction } from "../../chain/encoding/transaction";
import type { Rpc } from "../../chain/rpc";
import type { AccountWatcher, Watch } from "../../chain/subscriptions/account-watcher";
import { type Mint, readTokenAccount } from "../../chain/tokens";
import { EventDecoder } from "../../venues/decoding";
import { holdingOf } from "../../venues/token-instructions";
import { walletsOfLaunch } from "../../venues/venue";

interface Parts {
  watcher: Pick<AccountWatcher, "watch">;
  rpc: Rpc;
  clock: Clock;
  log: Log;
}

interface Listener {
  /** Transactions up to this slot are ignored. */
  fromSlot(): number;
  onSale(slot: number): void;
  onUnreadableChanged(): void;
}

const MOST_TRANSACTIONS = 50;
/** The most signatures that a node lists at once. */
const PAGE = 1_000;
/** The launch is nearly always the oldest transaction that names its marker account, so only this many are read. */
const OLDEST_TRIED = 3;
const RETRY_MS = { first: 250, most: 1_800_000 };
/** After this many reads, about four seconds, an unexplained fall in the balance is reported. */
const READS_BEFORE_REPORTING = 5;
const decoder = new EventDecoder();

/** The creator that a coin's launch names, and the wallet that signed it. Undefined if the node does not have it. */
export async function launchWallets(rpc: Rpc, mint: Address, marker: Address): Promise<Address[] | undefined> {
  const entries = await rpc.signaturesFor(marker, PAGE);
  const oldest = entries.length < PAGE ? entries.filter(({ err }) => err === null).slice(-OLDEST_TRIED) : [];
  for (const { signature } of oldest.reverse()) {
    const transaction = await rpc.transaction(signature);
    for (const event of transaction ? decoder.fromTransaction(transaction) : []) {
      if (event.kind === "create" && event.mint === mint) return walletsOfLaunch(event);
    }
  }
  return undefined;
}

/** A creator's token account. Its transactions are read only when its balance changes, to tell a sale from a transfer. */
export class CreatorAccount {
  /** The balance has fallen, and the node still shows no transaction that lowered it. */
  unreadable = false;
  private readonly address: Address;
  private readonly watch: Watch;
  /** By signature: the balance after each transaction that has been read. */
  private readonly balanceAfter = new Map<string, bigint>();
  private firstBalance: bigint | undefined;
  private balance: bigint | undefined;
  /** The last balance that the transactions read so far account for. */
  private explained: bigint | undefined;
  private reads = 0;
  private busy = false;
  private cancelled = false;
  private cancelRetry: Cancel | undefined;

  constructor(
    private readonly parts: Parts,
    private readonly wallet: Address,
    private readonly mint: Mint,
    private readonly listener: Listener,
  ) {
    this.address = holdingOf(wallet, mint);
    this.watch = parts.watcher.watch([this.address], ([account]) => {
      const balance = readTokenAccount(account)?.amount ?? 0n;
      if (balance === this.balance) return;
      this.firstBalance ??= balance;
      this.balance = balance;
      this.reads = 0;
      void this.explain();
    });
  }

  ageMs(): number {
    return this.watch.ageMs();
  }

  cancel(): void {
    this.cancelled = true;
    this.cancelRetry?.();
    this.watch.cancel();
  }

  private async explain(): Promise<void> {
    const { clock, log } = this.parts;
    const { balance = 0n } = this;
    if (this.busy) return;
    this.cancelRetry?.();
    this.busy = true;
    await attempt(log, "read a creator's transactions", this.readUpTo(balance));
    this.busy = false;
    if (this.cancelled) return;
    if (balance !== this.balance) return this.explain();

    const settled = this.explained === balance;
    // A node can show a new balance before it lists the transaction, so an unexplained change is read again.
    const pauseMs = backOffMs(RETRY_MS, this.reads++, clock.jitter());
    if (!settled) this.cancelRetry = clock.after(pauseMs, () => void this.explain());
    const unreadable = this.reads >= READS_BEFORE_REPORTING && balance < (this.explained ?? this.firstBalance ?? 0n);
    if (unreadable === this.unreadable) return;
    this.unreadable = unreadable;
    this.listener.onUnreadableChanged();
  }

  private async readUpTo(balance: bigint): Promise<void> {
    const { rpc } = this.parts;
    const entries = (await rpc.signaturesFor(this.address, MOST_TRANSACTIONS)).filter(
      ({ slot, err }) => slot > this.listener.fromSlot() && err === null,
    );
    for (const { signature, slot } of entries) {
      if (this.balanceAfter.has(signature)) continue;
      const transaction = this.cancelled ? null : await rpc.transaction(signature);
      if (!transaction) return;
      this.balanceAfter.set(signature, this.amountIn(transaction.tokensAfter));
      if (this.isSale(transaction)) this.listener.onSale(slot);
    }
    const untouched = entries.length === 0 && balance === this.firstBalance;
    if (untouched || entries.some(({ signature }) => this.balanceAfter.get(signature) === balance))
      this.explained = balance;
  }

  /** An aggregator may sell from an account of its own, in which case the venue names the aggregator as the trader. */
  private isSale(transaction: ChainTransaction): boolean {
    const fell = this.amountIn(transaction.tokensAfter) < this.amountIn(transaction.tokensBefore);
    return decoder
      .fromTransaction(transaction)
      .some(
        (event) =>
          event.kind === "trade" &&
          event.side === "sell" &&
          event.mint === this.mint.address &&
          (fell || event.trader === this.wallet),
      );
  }

  private amountIn(balances: ChainTransaction["tokensAfter"]): bigint {
    return balances.find(({ account }) => account === this.address)?.amount ?? 0n;
  }
}
