import type { Clock } from "../../../protocol/base/clock";
import type { CoinDeveloper, Developer, HiddenNames, Launch } from "../../../protocol/market/developer";
import type { Hidden } from "../../../protocol/market/hidden";
import type { Address } from "../../../protocol/solana/address";
import type { SolPrice } from "../../chain/sol-price";
import { isoTime } from "../../store/database";
import { type CoinState, developerOf, isHeardWhole } from "../coins/coin-state";
import type { CoinStore } from "../coins/coin-store";
import type { CoinViews } from "../lists/coin-views";
import { holderTradesOf } from "../risk/shares";
import { isLaunch, type LaunchRecord, type Sighting, sightingOf, withSighting } from "./launch-record";
import type { LaunchRecorder } from "./launch-recorder";
import type { LaunchStore } from "./launch-store";

interface Parts {
  coinStore: CoinStore;
  views: CoinViews;
  store: LaunchStore;
  recorder: LaunchRecorder;
  solPrice: Pick<SolPrice, "usd">;
  clock: Clock;
}

const MOST_LAUNCHES = 100;

/** Answers what is known of a developer: the stored launches, brought up to date by the coins in memory. */
export class Developers {
  constructor(private readonly parts: Parts) {}

  async ofWallet(address: Address | null): Promise<Developer> {
    const { store, recorder } = this.parts;
    const records = address === null ? [] : await this.recordsOf(address);
    return {
      address,
      launches: records.slice(0, MOST_LAUNCHES).map((record) => this.toLaunch(record)),
      hasMore: records.length > MOST_LAUNCHES,
      knownSince: await store.knownSince(),
      storePaused: recorder.isPaused,
    };
  }

  async ofCoin(coin: CoinState): Promise<CoinDeveloper> {
    const { store, views } = this.parts;
    // A coin that was found after its launch may name no developer, or whoever has the creator's role now.
    const [stored] = coin.createdAt === null ? await store.byMints([coin.mint]) : [];
    const developer = await this.ofWallet(stored?.developer ?? developerOf(coin));
    const { symbol, unit } = views.quoteOf(coin);
    return { ...developer, coin: views.coin(coin), quoteSymbol: symbol, holders: holderTradesOf(coin, unit) };
  }

  async namesOf({ coins, developers }: Hidden): Promise<HiddenNames> {
    const { coinStore, views, store } = this.parts;
    const stored = new Map((await store.byMints(coins)).map(({ mint, symbol }) => [mint, symbol]));
    const latest = await store.latestSymbols(developers);
    return {
      coins: coins.map((address) => ({
        address,
        symbol: coinStore.get(address)?.symbol ?? stored.get(address) ?? null,
      })),
      developers: developers.map((address, at) => ({
        address,
        symbol:
          [...views.byCreator.of(address)].sort((a, b) => a.launchSlot - b.launchSlot).at(-1)?.symbol ??
          latest[at] ??
          null,
      })),
    };
  }

  /** Newest first. */
  private async recordsOf(address: Address): Promise<LaunchRecord[]> {
    const { coinStore, views, store, recorder, clock } = this.parts;
    // Taken first, since a batch that is written meanwhile would otherwise be in neither.
    const waiting = recorder.waiting().filter(({ developer }) => developer === address);
    const byMint = new Map<Address, Sighting>();
    const add = (seen: Sighting | null): unknown =>
      seen && byMint.set(seen.mint, withSighting(byMint.get(seen.mint), seen));
    [...(await store.byDeveloper(address, MOST_LAUNCHES + 1)), ...waiting].forEach(add);
    const inMemory = [...byMint.keys()].flatMap((mint) => coinStore.get(mint) ?? []);
    for (const coin of new Set([...inMemory, ...views.byCreator.of(address)])) add(sightingOf(coin, clock.now()));
    const records = [...byMint.values()].filter(isLaunch).filter(({ developer }) => developer === address);
    // The chain keeps time in whole seconds, and launches in one second must not change places between readings.
    const slotOf = ({ mint }: LaunchRecord): number => coinStore.get(mint)?.launchSlot ?? 0;
    return records.sort((a, b) => b.launched_at - a.launched_at || slotOf(b) - slotOf(a) || (a.mint < b.mint ? -1 : 1));
  }

  private toLaunch(record: LaunchRecord): Launch {
    const { coinStore, views, solPrice } = this.parts;
    const { mint, symbol, launchpad, peak, launched_at, sold_at, heard_until } = record;
    const coin = coinStore.get(mint);
    const curveProgress = coin?.stage === "curve" && !record.graduated ? views.coin(coin).bondingCurveProgress : null;
    const usd = record.peak_unit === "SOL" ? solPrice.usd : 1;
    return {
      mint,
      symbol,
      launchpad,
      launchedAt: isoTime(launched_at * 1_000),
      peakMarketCap: peak === null || usd === null ? null : Math.round(peak * usd),
      graduated: record.graduated ? true : curveProgress === null ? null : false,
      curveProgress,
      soldAfterSeconds: sold_at === null ? null : Math.max(0, sold_at - launched_at),
      heardSeconds: Math.max(0, heard_until - launched_at),
      heardWhole: coin?.creator === record.developer && isHeardWhole(coin),
    };
  }
}
