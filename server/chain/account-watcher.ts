import type { Address } from "../../protocol/address";
import { type Cancel, type Clock, repeat } from "../../protocol/clock";
import { Refusal } from "../../protocol/errors";
import { attempt, type Log } from "../log";
import type { Heartbeat } from "./heartbeat";
import type { Subscriptions } from "./node-socket";
import { ACCOUNT_OPTIONS, accountSchema, atSlot, type ChainAccount, MOST_ACCOUNTS_PER_CALL, type Rpc } from "./rpc";

export type Accounts = (ChainAccount | null)[];

export interface Watch {
  /** The last moment at which the accounts were known to be current. */
  currentAt(): number;
  refresh(): Promise<void>;
  cancel: Cancel;
}

interface Group {
  addresses: Address[];
  /** Positions of accounts that change together, such as a pool's two vaults. */
  inStep: number[];
  onChange: (accounts: Accounts, slot: number) => void;
  accounts: Accounts;
  slots: number[];
  readAt: number;
  /** Read since its subscriptions began, so they have told it everything since. */
  gapless: boolean;
  publishedSlot?: number;
  activeSince?: number;
  cancelRead?: Cancel;
}

const notificationSchema = atSlot(accountSchema);
const POLL_MS = 1_000;
/** One subscription can fall silent while the others flow, so even a healthy group is read now and then. */
const SAFETY_READ_MS = 10_000;
const MOST_SAFETY_READS = 100;
const SETTLE_MS = 200;
const QUIET_MS = 2_000;

/** Keeps groups of accounts current: by subscription, and by polling whenever that cannot be trusted. */
export class AccountWatcher {
  private readonly groups = new Set<Group>();
  private readonly byFirstAddress = new Map<Address, Group>();

  constructor(
    private readonly rpc: Rpc,
    private readonly subscriptions: Subscriptions,
    private readonly heartbeat: Heartbeat,
    private readonly clock: Clock,
    private readonly log: Log,
  ) {}

  start(): Cancel {
    return repeat(this.clock, POLL_MS, () => {
      const quiet = (this.heartbeat.ageMs ?? Infinity) > QUIET_MS;
      if (quiet) for (const group of this.groups) group.gapless = false;
      const [gaps, overdue]: [Group[], Group[]] = [[], []];
      const readBefore = this.clock.now() - SAFETY_READ_MS;
      for (const group of this.groups) {
        if (!group.gapless) gaps.push(group);
        else if (group.readAt < readBefore && overdue.length < MOST_SAFETY_READS) overdue.push(group);
      }
      // To the back of the line, so that the next poll reaches the others.
      for (const group of overdue) if (this.groups.delete(group)) this.groups.add(group);
      return attempt(this.log, "read watched accounts", this.read([...gaps, ...overdue]));
    });
  }

  /** `onChange` first runs after a read: the caller's own `refresh`, or the next poll. */
  watch(addresses: Address[], onChange: Group["onChange"], inStep: number[] = []): Watch {
    const slots = addresses.map(() => -1);
    const group: Group = { addresses, inStep, onChange, accounts: [], slots, readAt: 0, gapless: false };
    const [first = ""] = addresses;
    this.groups.add(group);
    this.byFirstAddress.set(first, group);
    const cancels = addresses.map((address, position) =>
      this.subscriptions.subscribe({
        method: "accountSubscribe",
        params: [address, ACCOUNT_OPTIONS],
        onActive: () => {
          group.gapless = false;
          group.activeSince = this.clock.now();
        },
        onResult: (result) => this.notified(group, position, result),
      }),
    );
    return {
      currentAt: () => Math.max(group.readAt, group.gapless ? (this.heartbeat.lastBeatAt ?? 0) : 0),
      refresh: () => this.read([group]),
      cancel: () => {
        this.groups.delete(group);
        if (this.byFirstAddress.get(first) === group) this.byFirstAddress.delete(first);
        group.cancelRead?.();
        for (const cancel of cancels) cancel();
      },
    };
  }

  /** Whether the group that begins with this address is known to be older than the slot. */
  isBehind(address: Address, slot: number): boolean {
    return (this.byFirstAddress.get(address)?.publishedSlot ?? Infinity) < slot;
  }

  async catchUp(address: Address, slot: number): Promise<void> {
    const group = this.byFirstAddress.get(address);
    if (group && this.isBehind(address, slot)) await this.read([group]);
  }

  /** Watches accounts from first use on, for settings that every trade needs and that seldom change. */
  keep<Value>(addresses: Address[], decode: (accounts: Accounts) => Value): () => Promise<{ current: Value }> {
    let kept: { current: Value } | undefined;
    let watch: Watch | undefined;
    const update = (accounts: Accounts): void => {
      const current = decode(accounts);
      kept = Object.assign(kept ?? {}, { current });
    };
    return async () => {
      if (!kept) await (watch ??= this.watch(addresses, update)).refresh();
      if (!kept) throw new Refusal("chain.unavailable", "The Solana node has not given a venue's settings.");
      return kept;
    };
  }

  private notified(group: Group, position: number, result: unknown): void {
    const { slot, value } = notificationSchema.parse(result);
    if (!this.store(group, position, slot, value) || group.slots.includes(-1)) return;
    if (this.whole(group)) return this.publish(group);
    group.cancelRead ??= this.clock.after(SETTLE_MS, () => {
      group.cancelRead = undefined;
      void attempt(this.log, "read a pool's accounts", this.read([group]));
    });
  }

  /** Half an update would be a price that never was. The other half usually follows at once. */
  private whole({ inStep, slots }: Group): boolean {
    return new Set(inStep.map((position) => slots[position])).size <= 1;
  }

  private store(group: Group, position: number, slot: number, account: ChainAccount | null): boolean {
    if (slot < (group.slots[position] ?? -1)) return false;
    group.slots[position] = slot;
    group.accounts[position] = account;
    return true;
  }

  private publish(group: Group): void {
    group.cancelRead?.();
    group.cancelRead = undefined;
    group.publishedSlot = Math.max(...group.slots);
    if (this.groups.has(group)) group.onChange([...group.accounts], group.publishedSlot);
  }

  private async read(groups: Group[]): Promise<void> {
    const batches: Group[][] = [];
    let room = 0;
    for (const group of groups) {
      if (group.addresses.length > room) {
        batches.push([]);
        room = MOST_ACCOUNTS_PER_CALL;
      }
      batches.at(-1)?.push(group);
      room -= group.addresses.length;
    }
    for (const batch of batches) await this.readBatch(batch);
  }

  private async readBatch(batch: Group[]): Promise<void> {
    const askedAt = this.clock.now();
    const { slot, value: accounts } = await this.rpc.accounts(batch.flatMap(({ addresses }) => addresses));
    const failures: unknown[] = [];
    for (const group of batch) {
      const own = accounts.splice(0, group.addresses.length);
      // Where a subscription has already told of a later slot, that stands.
      const taken = own.map((account, position) => this.store(group, position, slot, account));
      if (!this.whole(group)) continue;
      if (taken.every(Boolean)) group.readAt = askedAt;
      group.gapless = askedAt >= (group.activeSince ?? Infinity);
      try {
        this.publish(group);
      } catch (error) {
        failures.push(error);
      }
    }
    if (failures.length > 0) throw failures[0];
  }
}
