import { z } from "zod";
import { type Cancel, type Clock, repeat } from "../../../protocol/base/clock";
import { Refusal } from "../../../protocol/base/errors";
import type { Address } from "../../../protocol/solana/address";
import { attempt, type Log } from "../../base/log";
import { Trickle } from "../../base/trickle";
import { ACCOUNT_OPTIONS, accountSchema, type AtSlot, atSlot, type ChainAccount, inCalls, type Rpc } from "../rpc";
import { accountsIn, type Snapshot } from "../snapshot";
import type { Heartbeat } from "./heartbeat";
import type { Subscriptions } from "./node-socket";

export type Accounts = (ChainAccount | null)[];

export interface Watch {
  /** How long ago the accounts were last known to be current. */
  ageMs(): number;
  /** The same, as a date. */
  currentAt(): number;
  refresh(): Promise<void>;
  /** In place of a first `refresh`. It makes no request if the snapshot is recent and has all of the accounts. */
  startFrom(snapshot: Snapshot): Promise<void>;
  cancel: Cancel;
}

interface Group {
  addresses: Address[];
  /** Positions of accounts that change together, such as a pool's two vaults. */
  inStep: number[];
  /** No exit depends on this group, so the periodic safety read is enough even while the socket is unreliable. */
  unhurried: boolean;
  onChange: (accounts: Accounts, slot: number) => void;
  accounts: Accounts;
  slots: number[];
  /** When each account's subscription began. Infinity while it has none. */
  activeSince: number[];
  /** The socket's slot when the last of them began. */
  activeSlot: number;
  askedAt: number;
  readAt: number;
  /** The group has been read since its subscriptions began, so no change has been missed. */
  gapless: boolean;
  /**
   * A read found a change that no subscription reported. The group is polled until one reports again, or until this
   * time.
   */
  doubtedUntil: number;
  safetyReadDue: boolean;
  reading: boolean;
  publishedSlot?: number;
  cancelRead?: Cancel;
}

interface Asked {
  at: number;
  socketSound: boolean;
  /** Nobody waits for this read, so a group in which it finds nothing new may be published later. */
  newsOnly: boolean;
}

// A notification always holds an account. One that is closed has no lamports.
const notificationSchema = atSlot(
  z.custom<z.input<typeof accountSchema>>((account) => account !== null).pipe(accountSchema),
);
const POLL_MS = 1_000;
/** One subscription can fall silent while the others flow, so even healthy groups are read now and then. */
const SAFETY_READ_MS = 15_000;
/** Half of the cheapest plan's rate. The cap rises for thousands of accounts, which need a better plan anyway. */
const CALLS_PER_POLL = { most: 5, orOneForAccounts: 200 };
/** A large safety read is spread over this many polls, which leaves one to spare. */
const SAFETY_READ_POLLS = 14;
/** A read that takes longer may never end, and is not waited for. */
const SLOW_READ_MS = 2_000;
/** A snapshot that is older than this starts no watch. It leaves room for a slot that is slow to come. */
const RECENT_MS = 1_000;
const SETTLE_MS = 200;
const DOUBT_MS = 20_000;
/** Publishing more groups than this in one go would hold up a stop. */
const MANY_GROUPS = 200;

const isSame = (a: ChainAccount | null | undefined, b: ChainAccount | null): boolean =>
  a && b ? a.lamports === b.lamports && a.data.equals(b.data) : !a && !b;

const countAccounts = (groups: Group[]): number => groups.reduce((sum, { addresses }) => sum + addresses.length, 0);

const byWait = (a: Group, b: Group): number => (a.askedAt === b.askedAt ? 0 : a.askedAt - b.askedAt);

/** If a node cannot read the whole group in one call, the accounts that change together still share the first. */
const readingOrder = ({ addresses, inStep }: Group): number[] => [...new Set([...inStep, ...addresses.keys()])];

/** Keeps groups of accounts current: by subscription, and by polling whenever that cannot be trusted. */
export class AccountWatcher {
  private readonly groups = new Set<Group>();
  private readonly byFirstAddress = new Map<Address, Group>();
  private readonly unchanged: Trickle<Group>;

  constructor(
    private readonly rpc: Rpc,
    private readonly subscriptions: Subscriptions,
    private readonly heartbeat: Heartbeat,
    private readonly clock: Clock,
    private readonly log: Log,
    /** Reads a new group again as soon as it is subscribed. A change in between otherwise waits for the next poll. */
    private readonly catchesUpAtOnce = false,
  ) {
    // Publishing would call off a read that a notification has asked for meanwhile.
    this.unchanged = new Trickle(clock, (group) => !group.cancelRead && this.whole(group) && this.publish(group));
  }

  start(): Cancel {
    let safetyReadAt = this.clock.monotonic();
    return repeat(this.clock, POLL_MS, () => {
      const safetyRead = this.clock.monotonic() - safetyReadAt >= SAFETY_READ_MS;
      if (safetyRead) safetyReadAt = this.clock.monotonic();
      const { sound } = this.heartbeat;
      for (const group of this.groups) {
        group.safetyReadDue ||= safetyRead;
        group.gapless &&= sound;
      }
      void attempt(this.log, "read watched accounts", this.read(this.nextToPoll(), this.groups.size > MANY_GROUPS));
    });
  }

  /** `onChange` first runs after a read: the caller's own `refresh`, or the next poll. */
  watch(addresses: Address[], onChange: Group["onChange"], inStep: number[] = []): Watch {
    return this.add(addresses, onChange, inStep, false);
  }

  /** For accounts that may be a few seconds old. They are not polled while the socket is bad. */
  watchUnhurried(addresses: Address[], onChange: Group["onChange"]): Watch {
    return this.add(addresses, onChange, [], true);
  }

  /** Reads accounts that a watch may then start from. */
  async snapshot(addresses: Address[]): Promise<Snapshot> {
    const askedAt = this.clock.monotonic();
    if (addresses.length === 0) return { accounts: new Map(), slot: 0, currentAt: askedAt };
    const { slot, value } = await this.rpc.accounts(addresses);
    const accounts = new Map(addresses.map((address, position) => [address, value[position] ?? null]));
    return { accounts, slot, currentAt: this.heartbeat.isCurrent(slot) ? askedAt : -Infinity };
  }

  /** Whether the group that begins with this address is known to be older than the slot. */
  isBehind(address: Address, slot: number): boolean {
    return (this.byFirstAddress.get(address)?.publishedSlot ?? Infinity) < slot;
  }

  async catchUp(address: Address, slot: number): Promise<void> {
    const group = this.byFirstAddress.get(address);
    if (group && this.isBehind(address, slot)) await this.read([group]);
  }

  /** Watches accounts from their first use onwards. For settings that every trade needs and that seldom change. */
  keep<Value>(addresses: Address[], decode: (accounts: Accounts) => Value): () => Promise<{ current: Value }> {
    let kept: { current: Value } | undefined;
    let watch: Watch | undefined;
    const update = (accounts: Accounts): void => {
      const current = decode(accounts);
      kept = Object.assign(kept ?? {}, { current });
    };
    return async () => {
      if (!kept) await (watch ??= this.watchUnhurried(addresses, update)).refresh();
      if (!kept) throw new Refusal("chain.unavailable", "The Solana node has not given a venue's settings.");
      return kept;
    };
  }

  private add(addresses: Address[], onChange: Group["onChange"], inStep: number[], unhurried: boolean): Watch {
    const group: Group = {
      addresses,
      inStep,
      unhurried,
      onChange,
      accounts: [],
      slots: addresses.map(() => -1),
      activeSince: addresses.map(() => Infinity),
      activeSlot: 0,
      askedAt: -Infinity,
      readAt: -Infinity,
      gapless: false,
      doubtedUntil: -Infinity,
      safetyReadDue: false,
      reading: false,
    };
    const [first = ""] = addresses;
    this.groups.add(group);
    this.byFirstAddress.set(first, group);
    let mayCatchUp = this.catchesUpAtOnce;
    const cancels = addresses.map((address, position) => {
      const activeSince = (moment: number): void => {
        group.gapless = false;
        group.activeSince[position] = moment;
        group.activeSlot = this.heartbeat.slot ?? 0;
        if (!mayCatchUp || group.activeSince.includes(Infinity)) return;
        mayCatchUp = false;
        this.clock.after(0, () => this.groups.has(group) && this.readNow(group));
      };
      return this.subscriptions.subscribe({
        method: "accountSubscribe",
        params: [address, ACCOUNT_OPTIONS],
        onActive: () => activeSince(this.clock.monotonic()),
        onRefused: () => activeSince(Infinity),
        onResult: (result) => this.notified(group, position, result),
      });
    });
    const ageMs = (): number =>
      Math.min(
        this.clock.monotonic() - group.readAt,
        this.isFollowed(group) ? (this.heartbeat.ageMs ?? Infinity) : Infinity,
      );
    return {
      ageMs,
      currentAt: () => Math.max(0, this.clock.now() - ageMs()),
      refresh: () => this.read([group]),
      startFrom: (snapshot) => this.startFrom(group, snapshot),
      cancel: () => {
        this.groups.delete(group);
        if (this.byFirstAddress.get(first) === group) this.byFirstAddress.delete(first);
        group.cancelRead?.();
        for (const cancel of cancels) cancel();
      },
    };
  }

  /** The snapshot is from before the subscriptions began, so the next poll still reads the group. */
  private async startFrom(group: Group, snapshot: Snapshot): Promise<void> {
    const accounts = accountsIn(snapshot, group.addresses);
    if (!accounts || this.clock.monotonic() - snapshot.currentAt > RECENT_MS) return this.read([group]);
    accounts.forEach((account, position) => this.store(group, position, snapshot.slot, account));
    group.readAt = snapshot.currentAt;
    this.publish(group);
  }

  /** Whether its subscriptions can be trusted to tell of every change. */
  private isFollowed({ gapless, doubtedUntil }: Group, now = this.clock.monotonic()): boolean {
    return gapless && now >= doubtedUntil;
  }

  /** The unfollowed groups that have waited longest, as many as fit in one poll's calls, and a share of the safety read. */
  private nextToPoll(): Group[] {
    const now = this.clock.monotonic();
    const urgent: Group[] = [];
    const routine: Group[] = [];
    let watched = 0;
    for (const group of this.groups) {
      watched += group.addresses.length;
      if (group.reading && now - group.askedAt < SLOW_READ_MS) continue;
      if (group.unhurried ? group.publishedSlot === undefined : !this.isFollowed(group, now)) urgent.push(group);
      else if (group.safetyReadDue) routine.push(group);
    }
    const { mostAccountsPerCall } = this.rpc;
    // Thousands of replies at once would hold up a stop, so a large safety read is spread over its period.
    let room = watched / SAFETY_READ_POLLS;
    const share = inCalls(routine.sort(byWait), mostAccountsPerCall).filter((call, at) => {
      const fits = at < CALLS_PER_POLL.most || room > 0;
      room -= countAccounts(call);
      return fits;
    });
    const calls = Math.max(CALLS_PER_POLL.most, countAccounts(urgent) / CALLS_PER_POLL.orOneForAccounts);
    return [...inCalls(urgent.sort(byWait), mostAccountsPerCall).slice(0, calls), ...share].flat();
  }

  private notified(group: Group, position: number, result: unknown): void {
    const news = notificationSchema.safeParse(result).data;
    if (!news) {
      // The notification was unreadable, so read the accounts to learn what changed.
      group.gapless = false;
      return this.readSoon(group);
    }
    if (news.slot >= (group.slots[position] ?? -1)) group.doubtedUntil = -Infinity;
    if (!this.store(group, position, news.slot, news.value) || group.slots.includes(-1)) return;
    if (this.whole(group)) this.publish(group);
    else this.readSoon(group);
  }

  private readSoon(group: Group): void {
    group.cancelRead ??= this.clock.after(SETTLE_MS, () => {
      group.cancelRead = undefined;
      this.readNow(group);
    });
  }

  private readNow(group: Group): void {
    const reading = this.read([group]);
    // If it fails, polling takes over.
    reading.catch(() => (group.gapless = false));
    void attempt(this.log, "read a pool's accounts", reading);
  }

  /** Whether the accounts that change together are all at one slot. Half an update would give a false price. */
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
    this.unchanged.delete(group);
    group.cancelRead?.();
    group.cancelRead = undefined;
    group.publishedSlot = Math.max(...group.slots);
    if (this.groups.has(group)) group.onChange([...group.accounts], group.publishedSlot);
  }

  /** A failure to read one group does not stop the others from updating. */
  private async read(groups: Group[], newsOnly = false): Promise<void> {
    const asked = { at: this.clock.monotonic(), socketSound: this.heartbeat.sound, newsOnly };
    for (const group of groups) Object.assign(group, { askedAt: asked.at, reading: true });
    const wanted = groups.map((group) => ({
      group,
      addresses: readingOrder(group).flatMap((position) => group.addresses[position] ?? []),
    }));
    try {
      await this.rpc.accountGroups(wanted, ({ group }, reply) => this.take(group, reply, asked));
    } finally {
      for (const group of groups) if (group.askedAt === asked.at) group.reading = false;
    }
  }

  private take(group: Group, { slot, value }: AtSlot<Accounts>, asked: Asked): void {
    const { heartbeat, clock } = this;
    // Forget any recorded slot that is far ahead of the chain: it was wrong, and would block all later updates.
    if (heartbeat.sound && heartbeat.isCurrent(slot))
      group.slots = group.slots.map((known) => (heartbeat.isBehind(slot, known) ? -1 : known));
    let isNews = !this.isFollowed(group);
    // Keep an account that a subscription has already reported at a later slot.
    const taken = readingOrder(group).map((position, place) => {
      const account = value[place] ?? null;
      isNews ||= !isSame(group.accounts[position], account);
      const untold = slot > (group.slots[position] ?? -1) && !isSame(group.accounts[position], account);
      if (untold && group.gapless) group.doubtedUntil = clock.monotonic() + DOUBT_MS;
      return this.store(group, position, slot, account);
    });
    group.reading = false;
    group.safetyReadDue = false;
    if (!this.whole(group)) return;
    if (taken.every(Boolean) && heartbeat.isCurrent(slot)) group.readAt = Math.max(group.readAt, asked.at);
    const sinceActive = asked.at >= Math.max(...group.activeSince) && !heartbeat.isBehind(slot, group.activeSlot);
    group.gapless ||= asked.socketSound && sinceActive;
    // A pending read means that a notification left the group half updated, so it has not been published as it is.
    if (asked.newsOnly && !isNews && !group.cancelRead) this.unchanged.add(group);
    else this.publish(group);
  }
}
