import type { Cancel } from "../../protocol/base/clock";
import type { Address } from "../../protocol/solana/address";
import { type Lamports, lamports, NO_TOKENS, type RawTokens } from "../../protocol/solana/money";
import { TOKEN_PROGRAMS, WRAPPED_SOL } from "../../protocol/solana/programs";
import { attempt } from "../base/log";
import { associatedAccount } from "../chain/encoding/addresses";
import type { ChainAccount, KeyedAccount } from "../chain/rpc";
import type { Accounts, AccountWatcher, Watch } from "../chain/subscriptions/account-watcher";
import { readTokenAccount, type TokenAccount, withheldFees } from "../chain/tokens";
import { followTokenLists, type ListAccess, type TokenLists } from "./token-lists";

export interface Holding {
  amount: RawTokens;
  /** The token program of the account, or null if there is no account. */
  program: Address | null;
  frozen: boolean;
  /** Token-2022 transfer fees that lie in the account, and keep it from being closed. */
  withheld: bigint;
  /** The slot at whose end the node last showed the account itself. */
  slot: number;
  /** False while the only evidence is a list, or one reply that lacks the account. Either can be wrong. */
  proven: boolean;
}

export interface ChainAccess extends ListAccess {
  watcher: AccountWatcher;
}

interface Listener {
  sol(): void;
  holding(mint: Address): void;
  listed(): void;
}

const NO_ACCOUNT: Holding = { amount: NO_TOKENS, program: null, frozen: false, withheld: 0n, slot: 0, proven: false };

function holdingIn(account: ChainAccount | null | undefined, slot: number): Holding | null {
  const token = readTokenAccount(account);
  if (!account || !token) return null;
  const { amount, program, frozen } = token;
  return { amount, program, frozen, withheld: withheldFees(account), slot, proven: true };
}

/** What the chain says that one wallet holds. Only associated token accounts count, since swaps use no others. */
export class WalletBalances {
  readonly onChain = true;
  private readonly lists: TokenLists;
  private sol: { lamports: Lamports; slot: number } | undefined;
  private readonly holdings = new Map<Address, Holding>();
  private readonly followed = new Map<Address, { followers: number; watch: Watch }>();
  private readonly stops: Cancel[];
  private hasList = false;
  private hasRead = false;
  private stopped = false;

  constructor(
    private readonly owner: Address,
    private readonly chain: ChainAccess,
    private readonly listener: Listener,
  ) {
    const inList = new Set<Address>();
    this.stops = [
      chain.watcher.watch([owner], ([account], slot) => {
        // If the wallet's account seems to have vanished, read it again first: a false zero balance would block its
        // exits.
        if (!account && this.sol?.lamports) this.refreshUnawaited();
        else this.noteSol(account?.lamports ?? 0n, slot);
      }).cancel,
      chain.clock.after(0, () => this.hasRead || this.refreshUnawaited()),
    ];
    this.lists = followTokenLists(owner, chain, {
      changed: (entry, slot) => {
        const token = this.ownToken(entry);
        if (token) this.noteAccounts(token.mint, [entry.account], slot);
      },
      listed: (entry, slot) => {
        const token = this.ownToken(entry);
        if (!token) return;
        inList.add(token.mint);
        this.noteListed(token.mint, holdingIn(entry.account, slot) ?? NO_ACCOUNT, slot);
      },
      listEnded: (slot) => {
        for (const mint of this.holdings.keys()) if (!inList.has(mint)) this.noteListed(mint, NO_ACCOUNT, slot);
        inList.clear();
        this.hasList = true;
        listener.listed();
      },
    });
  }

  /** Null until the node has answered. */
  get lamports(): Lamports | null {
    return this.sol?.lamports ?? null;
  }

  /** Undefined until the node has reported it. */
  holding(mint: Address): Holding | undefined {
    return this.holdings.get(mint) ?? (this.hasList && !this.followed.has(mint) ? NO_ACCOUNT : undefined);
  }

  /** Watches the coin's own account until released. That needs no list, and also tells when the account is closed. */
  follow(mint: Address): Cancel {
    if (this.stopped || mint === WRAPPED_SOL) return () => undefined;
    const entry = this.followed.get(mint) ?? { followers: 0, watch: this.watch(mint) };
    entry.followers++;
    this.followed.set(mint, entry);
    return () => {
      if (--entry.followers > 0) return;
      entry.watch.cancel();
      this.followed.delete(mint);
    };
  }

  renewLists(): void {
    this.lists.renew();
  }

  async ensureKnown(): Promise<void> {
    if (!this.hasRead) await this.refresh();
  }

  refresh(): Promise<void> {
    return this.read([...this.followed.keys()]);
  }

  /** Reads the wallet's SOL and its accounts of these coins. */
  async read(mints: readonly Address[]): Promise<void> {
    const wanted = mints.map((mint) => ({ mint, addresses: this.accountsOf(mint) }));
    // Also read one mint, which always exists, to tell a faulty all-empty reply from an empty wallet.
    const witness = mints.slice(0, 1);
    const addresses = [this.owner, ...wanted.flatMap(({ addresses }) => addresses), ...witness];
    const { slot, value: accounts } = await this.chain.rpc.accounts(addresses);
    if (this.stopped || (mints.length > 0 && accounts.every((account) => !account))) return;
    this.hasRead = true;
    this.noteSol(accounts.shift()?.lamports ?? 0n, slot);
    for (const { mint, addresses } of wanted) this.noteAccounts(mint, accounts.splice(0, addresses.length), slot, true);
  }

  /** A transaction's own record may be read before the subscription reports its slot. */
  noteSolAfterTransaction(amount: bigint, slot: number): void {
    if (!this.sol || slot > this.sol.slot) this.noteSol(amount, slot);
  }

  stop(): void {
    this.stopped = true;
    this.lists.stop();
    for (const stop of this.stops) stop();
    for (const { watch } of this.followed.values()) watch.cancel();
  }

  private refreshUnawaited(): void {
    void attempt(this.chain.log, "read a wallet's balances", this.refresh());
  }

  /** Until its account has been seen, a coin could be under either token program. */
  private accountsOf(mint: Address): Address[] {
    const program = this.holdings.get(mint)?.program;
    return (program ? [program] : TOKEN_PROGRAMS).map((each) => associatedAccount(this.owner, mint, each));
  }

  private watch(mint: Address): Watch {
    const addresses = this.accountsOf(mint);
    return this.chain.watcher.watch(addresses, (accounts, slot) => {
      this.noteAccounts(mint, accounts, slot);
      const entry = this.followed.get(mint);
      if (!entry || this.accountsOf(mint).length >= addresses.length) return;
      const both = entry.watch;
      entry.watch = this.watch(mint);
      both.cancel();
    });
  }

  private ownToken({ pubkey, account }: KeyedAccount): TokenAccount | null {
    const token = readTokenAccount(account);
    if (!token || token.mint === WRAPPED_SOL) return null;
    return pubkey === associatedAccount(this.owner, token.mint, token.program) ? token : null;
  }

  private noteSol(amount: bigint, slot: number): void {
    const before = this.sol;
    if (before && slot < before.slot) return;
    this.sol = { lamports: lamports(amount), slot };
    if (before?.lamports !== amount) this.listener.sol();
  }

  /** A missing account is believed only when a read of our own finds it missing for the second time. */
  private noteAccounts(mint: Address, accounts: Accounts, slot: number, ownRead = false): void {
    const before = this.holdings.get(mint);
    if (before && slot < before.slot) return;
    const [found] = accounts.flatMap((account) => holdingIn(account, slot) ?? []);
    if (found) return this.keep(mint, found);
    if (before?.amount === 0n && (ownRead || before.proven)) this.keep(mint, { ...NO_ACCOUNT, slot, proven: true });
    else this.keep(mint, { ...(before ?? NO_ACCOUNT), amount: NO_TOKENS, proven: false });
  }

  /** A node's index can lag behind the slot that it reports, so a list proves nothing. */
  private noteListed(mint: Address, listed: Holding, slot: number): void {
    const before = this.holdings.get(mint);
    if (this.followed.has(mint) || (before && slot < before.slot)) return;
    if (before?.amount === listed.amount && before.frozen === listed.frozen) return;
    this.keep(mint, { ...listed, slot: before?.slot ?? 0, proven: false });
  }

  private keep(mint: Address, holding: Holding): void {
    this.holdings.set(mint, holding);
    this.listener.holding(mint);
  }
}
