import type { Link } from "../../../protocol/market/coin";
import type { Candidate, ChoiceFacts, JudgedCoin, Lookup } from "../../automation/rules/choose-coin";
import { type CoinNumber, type Look, RECORDED_FIGURES, type RecordedCoin } from "../recordings/recording";

/** A post's coins as a rule saw them, built up from the looks so far. */
export class Sight {
  private readonly coins = new Map<CoinNumber, RecordedCoin>();
  private readonly figures = new Map<CoinNumber, (number | null)[]>();
  private lookups: NonNullable<Look["lookups"]> = [];
  private linked: NonNullable<Look["linked"]> = [];

  take({ coins = {}, figures = {}, lookups = this.lookups, linked = this.linked }: Look): void {
    for (const [number, coin] of Object.entries(coins)) this.coins.set(Number(number), coin);
    for (const [number, values] of Object.entries(figures)) this.figures.set(Number(number), values);
    this.lookups = lookups;
    this.linked = linked;
  }

  known(): Pick<ChoiceFacts, "lookups" | "linked"> {
    const lookups = this.lookups.map((found): Lookup =>
      typeof found === "number" ? { is: "coin", candidate: this.candidateOf(found) } : found,
    );
    return { lookups, linked: this.linked.map(([number, link]) => this.candidateOf(number, link)) };
  }

  symbolOf(mint: string | null): string | null {
    return [...this.coins.values()].find((coin) => coin.mint === mint)?.symbol ?? null;
  }

  private candidateOf(number: CoinNumber, link?: Link): Candidate {
    const recorded = this.coins.get(number);
    if (!recorded) throw new Error("The recording links a coin that it does not describe.");
    const { traits, ...identity } = recorded;
    const figures = Object.fromEntries(
      RECORDED_FIGURES.map((name, at) => [name, this.figures.get(number)?.[at] ?? null]),
    );
    // No rule on an author's posts reads the last two.
    return { traits, coin: { ...identity, ...figures, link, volume: null, launchpad: null } as JudgedCoin };
  }
}
