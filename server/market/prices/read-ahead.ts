import { LRUCache } from "lru-cache";
import { type Cancel, type Clock, repeat, together } from "../../../protocol/base/clock";
import type { Address } from "../../../protocol/solana/address";
import { attempt, type Log } from "../../base/log";
import type { NodeBudget } from "../../chain/budget/node-budget";
import type { ChainAccount } from "../../chain/rpc";
import type { Snapshot } from "../../chain/snapshot";
import type { Heartbeat } from "../../chain/subscriptions/heartbeat";
import { accountsOfMint } from "../../chain/tokens";
import { venueById } from "../../venues";
import type { CoinStore } from "../coins/coin-store";
import type { CurveFeed, HeardCurve } from "../feed/curve-feed";
import type { MarketFeed } from "../feed/market-feed";
import type { RequestBudget } from "../feed/request-budget";

interface Parts {
  coinStore: CoinStore;
  feed: MarketFeed;
  curves: CurveFeed;
  heartbeat: Heartbeat;
  nodeBudget: NodeBudget;
  budget: RequestBudget;
  clock: Clock;
  log: Log;
}

interface Entry {
  latest: HeardCurve;
  mintAccounts?: [Address, ChainAccount | null][];
}

const BATCH_MS = 2_000;
const LINGER_MS = 5_000;
/** The curves that traded last. pump launches this many in an hour. */
const CURVES_KEPT = 2_000;
/** A launch writes its curve. If no curve was reported this near to a launch, the subscription has fallen silent. */
const SILENT_MS = 1_000;

/**
 * Keeps all that a buy of a young coin would read: its curve, from the curve feed, and its mint, read in batches. It
 * runs only while it is wanted and the node budget has credits to spare.
 */
export class ReadAhead {
  /** By curve. */
  private readonly entries = new LRUCache<Address, Entry>({ max: CURVES_KEPT });
  private wantedAt = -Infinity;
  /** The last launch, or the first whose curve is still unreported. */
  private launchHeardAt = -Infinity;
  private curveHeardAt = -Infinity;

  constructor(private readonly parts: Parts) {}

  start(): Cancel {
    const { feed, curves, clock, log } = this.parts;
    return together(
      curves.heard.listen((heard) => this.take(heard)),
      feed.observed.listen(({ events }) => {
        const isLaunch = events.some(
          ({ kind, venue }) => kind === "create" && venueById(venue)?.listing?.isEnoughToTrade,
        );
        if (isLaunch && !this.isSilent) this.launchHeardAt = clock.monotonic();
      }),
      repeat(clock, BATCH_MS, () => attempt(log, "read mints ahead", this.readMints())),
    );
  }

  /** Keeps it running for a few seconds more. */
  want(): void {
    const { curves, nodeBudget, clock } = this.parts;
    if (!nodeBudget.hasSpare) return;
    this.wantedAt = clock.monotonic();
    curves.want();
  }

  /** Undefined unless every change to the coin's curve has been heard, up to the socket's last slot. */
  snapshotOf(mint: Address): Snapshot | undefined {
    const { coinStore, curves, heartbeat, clock } = this.parts;
    const coin = coinStore.get(mint);
    const entry = coin?.stage === "curve" && coin.curve ? this.entries.peek(coin.curve) : undefined;
    if (!entry?.mintAccounts || !this.isWanted || this.isSilent || !heartbeat.sound) return undefined;
    const { venue, curve, account, slot, at } = entry.latest;
    if (!curves.hasHeardSince(venue.id, at)) return undefined;
    const accounts = new Map([...entry.mintAccounts, [curve, account]]);
    return { accounts, slot, currentAt: clock.monotonic() - (heartbeat.ageMs ?? Infinity) };
  }

  private get isWanted(): boolean {
    return this.parts.clock.monotonic() - this.wantedAt < LINGER_MS;
  }

  private get isSilent(): boolean {
    return this.launchHeardAt - this.curveHeardAt > SILENT_MS;
  }

  private take(latest: HeardCurve): void {
    if (!latest.venue.listing?.isEnoughToTrade) return;
    // A change that is ignored, or that was never reported, leaves what is kept out of date.
    const hasGap = !this.isWanted || (this.isSilent && latest.at - this.launchHeardAt > SILENT_MS);
    if (hasGap && this.entries.size > 0) this.entries.clear();
    this.curveHeardAt = latest.at;
    if (this.isWanted) this.entries.set(latest.curve, Object.assign(this.entries.get(latest.curve) ?? {}, { latest }));
  }

  /** One call at most, for the coins that traded last. */
  private async readMints(): Promise<void> {
    const { coinStore, budget } = this.parts;
    if (!this.isWanted) return;
    // Ahead of lists and recordings, which can keep the budget busy for minutes.
    const rpc = budget.rpc.curve;
    const batch = [...this.entries.values()]
      .flatMap((entry) => {
        const coin = !entry.mintAccounts && coinStore.at(entry.latest.curve);
        return coin ? { entry, mint: coin.mint } : [];
      })
      .slice(0, Math.max(1, rpc.mostAccountsPerCall / 2))
      .map(({ entry, mint }) => ({ entry, addresses: accountsOfMint(mint) }));
    await rpc.accountGroups(batch, ({ entry, addresses }, { value }) => {
      // A node can announce a launch a moment before it will serve its mint.
      if (value[0]) entry.mintAccounts = addresses.map((address, at) => [address, value[at] ?? null]);
    });
  }
}
