import type { Address } from "../../protocol/address";
import { type Cancel, type Clock, repeat } from "../../protocol/clock";
import { type Lamports, lamports, NO_TOKENS, type RawTokens } from "../../protocol/money";
import { TOKEN_PROGRAMS, WRAPPED_SOL } from "../../protocol/programs";
import type { AccountWatcher, Watch } from "../chain/account-watcher";
import { associatedAccount } from "../chain/addresses";
import type { Subscriptions } from "../chain/node-socket";
import { ACCOUNT_OPTIONS, atSlot, type KeyedAccount, keyedAccountSchema, type Rpc } from "../chain/rpc";
import { readTokenAccount } from "../chain/tokens";
import { attempt, type Log } from "../log";

export interface Holding {
  amount: RawTokens;
  /** The token program of the account, or null if there is no account. */
  program: Address | null;
  frozen: boolean;
  /** The slot at whose end the node saw it so. */
  slot: number;
}

export interface ChainAccess {
  rpc: Rpc;
  subscriptions: Subscriptions;
  watcher: AccountWatcher;
  clock: Clock;
  log: Log;
}

const OWNER_OFFSET = 32;
const REREAD_MS = 15_000;
const RETRY_MS = 2_000;
const AFTER_SOL_MOVED_MS = 1_000;
const notificationSchema = atSlot(keyedAccountSchema);

/** What the chain says that one wallet holds. Only associated token accounts count, since swaps use no others. */
export class WalletBalances {
  private sol: { lamports: Lamports; slot: number } | undefined;
  private readonly holdings = new Map<Address, Holding>();
  /** A mint with no entry had no account as of this slot. */
  private listedAt: number | undefined;
  private readonly solWatch: Watch;
  private readonly stops: Cancel[];
  private cancelReread: Cancel | undefined;
  private stopped = false;

  constructor(
    private readonly owner: Address,
    private readonly chain: ChainAccess,
    private readonly onChange: (what: "sol" | "tokens") => void,
  ) {
    const { watcher, subscriptions, clock } = chain;
    this.solWatch = watcher.watch([owner], ([account], slot) => this.noteSol(account?.lamports ?? 0n, slot));
    const filters = [{ memcmp: { offset: OWNER_OFFSET, bytes: owner } }];
    const listen = (program: Address): Cancel =>
      subscriptions.subscribe({
        method: "programSubscribe",
        params: [program, { ...ACCOUNT_OPTIONS, filters }],
        onActive: () => this.rereadSoon(0),
        onResult: (result) => {
          const { slot, value } = notificationSchema.parse(result);
          if (this.noteHolding(value, slot)) onChange("tokens");
        },
      });
    this.stops = [
      this.solWatch.cancel,
      ...TOKEN_PROGRAMS.map(listen),
      repeat(clock, REREAD_MS, () => this.rereadSoon(0)),
    ];
    this.rereadSoon(0);
  }

  /** Null until the node has answered. */
  get lamports(): Lamports | null {
    return this.sol?.lamports ?? null;
  }

  mints(): Address[] {
    return [...this.holdings.keys()];
  }

  /** Undefined until the node has answered. */
  holding(mint: Address): Holding | undefined {
    if (this.listedAt === undefined) return this.holdings.get(mint);
    return this.holdings.get(mint) ?? { amount: NO_TOKENS, program: null, frozen: false, slot: this.listedAt };
  }

  async ensureKnown(): Promise<void> {
    if (!this.sol || this.listedAt === undefined) await this.refresh();
  }

  async refresh(): Promise<void> {
    await Promise.all([this.solWatch.refresh(), this.readHoldings()]);
  }

  /** A transaction's own record may be read before the subscription reports its slot. */
  noteSolAfterTransaction(amount: bigint, slot: number): void {
    if (!this.sol || slot > this.sol.slot) this.noteSol(amount, slot);
  }

  stop(): void {
    this.stopped = true;
    this.cancelReread?.();
    for (const stop of this.stops) stop();
  }

  private noteSol(amount: bigint, slot: number): void {
    const before = this.sol;
    if (before && slot < before.slot) return;
    this.sol = { lamports: lamports(amount), slot };
    if (before?.lamports === amount) return;
    this.onChange("sol");
    // The token subscription says nothing of an account that is emptied and closed at once, but its rent comes back.
    if (before) this.rereadSoon(AFTER_SOL_MOVED_MS);
  }

  private noteHolding({ pubkey, account }: KeyedAccount, slot: number): Address | null {
    const token = readTokenAccount(account);
    if (!token || token.mint === WRAPPED_SOL) return null;
    if (pubkey !== associatedAccount(this.owner, token.mint, token.program)) return null;
    const { mint, amount, program, frozen } = token;
    if (slot >= (this.holding(mint)?.slot ?? 0)) this.holdings.set(mint, { amount, program, frozen, slot });
    return mint;
  }

  private rereadSoon(delayMs: number): void {
    if (this.stopped) return;
    this.cancelReread ??= this.chain.clock.after(delayMs, () => {
      this.cancelReread = undefined;
      const reading = this.refresh();
      reading.catch(() => this.rereadSoon(RETRY_MS));
      void attempt(this.chain.log, "read a wallet's balances", reading);
    });
  }

  private async readHoldings(): Promise<void> {
    const lists = await Promise.all(TOKEN_PROGRAMS.map((program) => this.chain.rpc.tokenAccounts(this.owner, program)));
    const listedAt = Math.min(...lists.map(({ slot }) => slot));
    const found = new Set(lists.flatMap(({ slot, value }) => value.map((account) => this.noteHolding(account, slot))));
    for (const [mint, { slot }] of this.holdings) if (!found.has(mint) && slot <= listedAt) this.holdings.delete(mint);
    this.listedAt = Math.max(listedAt, this.listedAt ?? 0);
    this.onChange("tokens");
  }
}
