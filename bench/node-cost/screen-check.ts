import { SLOT_MS } from "../../practice/chain/chain";
import type { MadeUpCoin } from "../../practice/market/trading-floor";
import type { World } from "../../practice/world";
import type { Coin } from "../../protocol/market/coin";
import { whole } from "../result";
import type { Screen } from "./terminal";

const FIGURES = [
  "marketCap",
  "volume",
  "holders",
  "bondingCurveProgress",
  "devWalletPercent",
  "top10Percent",
  "bundlePercentage",
  "sniperPercentage",
  "riskLevel",
] as const;
type Figures = Partial<Record<(typeof FIGURES)[number], number>>;

/** A row may lack its figures for this long after the launch, and a figure may be this far behind the chain. */
const GRACE_SLOTS = 5_000 / SLOT_MS;
const LIST_LENGTH = 60;
const CURVE = { supply: 1e15, forSale: 793.1e12, virtualExtra: 73e12, openingCapUsd: (30 / 1.073) * 150 };

const percent = (part: number, all: number) => `${((100 * part) / all).toFixed(part === all ? 0 : 2)}%`;

/**
 * The coin's figures at each of its states within the grace, worked out from the token balances in its transactions.
 * The server's figures come from the events, so the two share no code.
 */
function recentFigures({ chain }: World, { mint, kind }: MadeUpCoin, devs: string[]): Figures[] {
  const records = chain.recordsMentioning(mint).filter(({ meta }) => !meta.err);
  const launch = records.at(-1)!;
  const curve = launch.meta.postTokenBalances.find((balance) => balance.mint === mint)!.owner;
  const wallets = new Map<string, { tokens: number; firstBuyAge: number }>();

  function figuresNow(): Figures {
    const holders = [...wallets].filter(([owner, { tokens }]) => owner !== curve && tokens > 0);
    const share = (some: typeof holders) =>
      (100 * some.reduce((all, [, { tokens }]) => all + tokens, 0)) / CURVE.supply;
    const others = holders.filter(([owner]) => !devs.includes(owner));
    const unsold = wallets.get(curve)!.tokens;
    const rise = ((CURVE.supply + CURVE.virtualExtra) / (unsold + CURVE.virtualExtra)) ** 2;
    return {
      ...(kind === "usdc" ? {} : { marketCap: CURVE.openingCapUsd * rise }),
      holders: holders.length,
      bondingCurveProgress: (100 * (CURVE.supply - unsold)) / CURVE.forSale,
      devWalletPercent: share(holders.filter(([owner]) => devs.includes(owner))),
      top10Percent: share(holders.toSorted(([, a], [, b]) => b.tokens - a.tokens).slice(0, 10)),
      bundlePercentage: share(others.filter(([, { firstBuyAge }]) => firstBuyAge === 0)),
      sniperPercentage: share(others.filter(([, { firstBuyAge }]) => firstBuyAge > 0 && firstBuyAge <= 3)),
    };
  }

  const states: Figures[] = [];
  for (const { slot, meta } of records.toReversed()) {
    if (slot > chain.slot - GRACE_SLOTS && wallets.size > 0) states.push(figuresNow());
    for (const { owner, uiTokenAmount } of meta.postTokenBalances.filter((balance) => balance.mint === mint)) {
      const firstBuyAge = wallets.get(owner)?.firstBuyAge ?? slot - launch.slot;
      wallets.set(owner, { tokens: Number(uiTokenAmount.amount), firstBuyAge });
    }
  }
  return [...states, figuresNow()];
}

/** Looks at a terminal's screen again and again, and counts what is unknown or differs from the chain. */
export class ScreenCheck {
  private readonly rows = { due: 0, known: 0, young: 0, youngKnown: 0, checked: 0, right: 0 };
  private readonly charts = { seen: 0, complete: 0 };
  private readonly faults = new Map<string, number>();

  constructor(
    private readonly world: World,
    private readonly screen: Screen,
    /** Every launch, oldest first. */
    private readonly launchSlots: ReadonlyMap<string, number>,
  ) {}

  /** Goes by the chain's newest coins, so that a row that the server left out counts against it. */
  sample() {
    const { world, screen, rows, charts } = this;
    const shown = new Map(screen.rows.map((row) => [row.mint, row]));
    for (const [mint, slot] of [...this.launchSlots].slice(-LIST_LENGTH)) {
      const row = shown.get(mint);
      const unknown = row ? FIGURES.filter((name) => row[name] === null) : ["the row"];
      const young = world.chain.slot - slot < GRACE_SLOTS;
      rows[young ? "young" : "due"]++;
      if (unknown.length === 0) rows[young ? "youngKnown" : "known"]++;
      if (young) continue;
      for (const name of unknown) this.note(`${name} unknown`);
      if (row && unknown.length === 0) this.compare(row);
    }
    if (screen.chart) charts.seen++;
    if (screen.chart === "complete") charts.complete++;
  }

  get whole() {
    const { rows, charts, screen } = this;
    const listed = rows.known === rows.due && rows.right === rows.checked && rows.checked > 0;
    return listed && charts.complete > 0.9 * charts.seen && screen.postsWithCoins.size > 0;
  }

  get summary() {
    const { due, known, checked, right } = this.rows;
    return `${percent(known, due)} of ${whole(due)} rows had every figure, and ${percent(right, checked)} of ${whole(checked)} agreed with the chain`;
  }

  get details() {
    const { rows, charts, screen } = this;
    return [
      `rows under 5 s old, counted apart: ${percent(rows.youngKnown, rows.young)} of ${whole(rows.young)} had every figure`,
      `the chart's history was complete in ${charts.complete} of ${charts.seen} looks; ${screen.postsWithCoins.size} posts showed their coin`,
      ...[...this.faults].map(([fault, count]) => `${fault}: ${whole(count)} times`),
    ];
  }

  private compare(row: Coin) {
    const coin = this.world.floor.coins.get(row.mint)!;
    // Their prices do not follow from the curve's tokens.
    if (coin.kind === "mayhem" || this.world.floor.state(coin).stage !== "curve") return;
    // A launch's signer, if it is not the creator, may be counted as the dev or in the bundle.
    const readings = coin.signer ? [[coin.creator], [coin.creator, coin.signer]] : [[coin.creator]];
    const states = readings.flatMap((devs) => recentFigures(this.world, coin, devs));
    const wrong = FIGURES.filter((name) =>
      // Dollars are rounded to whole ones, and percentages to two places.
      states.every((state) => Math.abs(Number(row[name]) - (state[name] ?? NaN)) > (name === "marketCap" ? 2 : 0.011)),
    );
    this.rows.checked++;
    if (wrong.length === 0) this.rows.right++;
    for (const name of wrong) this.note(`${name} not as on the chain`);
  }

  private note(fault: string) {
    this.faults.set(fault, (this.faults.get(fault) ?? 0) + 1);
  }
}
