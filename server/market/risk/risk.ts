import type { Coin, WarningKind } from "../../../protocol/market/coin";
import type { Warning } from "../../../protocol/market/coin-detail";
import type { MintTraits } from "./mint-traits";
import type { Shares } from "./shares";

export interface RiskFacts {
  traits: MintTraits | null;
  shares: Shares;
  feePercent: number | null;
  mayhem: boolean;
  creatorSold: boolean;
  /** By the same creator in the day up to this launch, this one included. */
  launches: number;
  /** Launched in the day before it. */
  earlierWithTicker: number;
}

const SERIAL_LAUNCHES = 3;

const rounded = (percent: number): string => `${percent < 10 ? Number(percent.toFixed(2)) : Math.round(percent)}%`;

/** Worst first. */
export function warningsOf({
  traits,
  shares,
  feePercent,
  mayhem,
  creatorSold,
  launches,
  earlierWithTicker,
}: RiskFacts): Warning[] {
  const warnings: Warning[] = [];
  const flag = (
    kind: WarningKind,
    applies: boolean | undefined,
    level: Warning["level"],
    text: string,
    detail: string,
  ): void => {
    if (applies) warnings.push({ kind, level, text, detail });
  };
  /** A figure is a warning from the first bound, and a high risk from the second. */
  const grade = (
    kind: WarningKind,
    percent: number | null,
    [medium, high]: [number, number],
    text: string,
    detail: string,
  ): void => {
    if (percent === null || percent < medium) return;
    flag(kind, true, percent >= high ? "high" : "medium", text.replace("#", rounded(percent)), detail);
  };

  flag("restricted", traits?.nonTransferable, "high", "Cannot be sold", "The mint forbids transfers.");
  flag("freezable", traits?.canFreeze, "high", "Can be frozen", "A freeze authority can stop any holder from selling.");
  flag(
    "restricted",
    traits?.canSeize,
    "high",
    "Can be seized",
    "A permanent delegate can move or burn anyone's tokens.",
  );
  flag("restricted", traits?.canPause, "high", "Can be paused", "An authority can halt every transfer.");
  flag(
    "restricted",
    traits?.hasHook,
    "high",
    "Transfer hook",
    "A program of the issuer's choice can refuse any transfer.",
  );
  flag("mintable", traits?.canMint, "high", "More can be minted", "A mint authority can add to the supply at will.");
  grade(
    "fee",
    traits && traits.transferFeeBps / 100,
    [0.01, 5],
    "Transfer fee #",
    "The mint takes this from every transfer.",
  );
  grade(
    "fee",
    feePercent,
    [5, 10],
    "Venue fee #",
    "The venue takes this from a trade. Some fees fall after the launch.",
  );
  flag(
    "mayhem",
    mayhem,
    "medium",
    "Mayhem mode",
    "pump's agent trades it, and its curve can hold too little SOL to pay for a sale.",
  );
  flag(
    "creatorSold",
    creatorSold,
    "medium",
    "Creator has sold",
    "The wallet that launched the coin has sold some of it.",
  );
  const serial = "Its creator has launched this many coins within a day, as far as this server has seen.";
  flag("serial", launches >= SERIAL_LAUNCHES, "medium", `Serial launcher: ${launches} coins`, serial);
  grade("dev", shares.dev, [10, 25], "Dev holds #", "The creator alone could sell this much.");
  grade(
    "bundle",
    shares.bundle,
    [10, 25],
    "Bundle holds #",
    "Wallets that bought in the creation slot often belong to the creator.",
  );
  grade("sniper", shares.sniper, [15, 30], "Snipers hold #", "They bought at almost the opening price.");
  grade("top10", shares.top10, [30, 50], "Top 10 hold #", "A few wallets could sell this much.");
  const others = earlierWithTicker === 1 ? "Another coin" : `${earlierWithTicker} other coins`;
  flag(
    "copied",
    earlierWithTicker > 0,
    "medium",
    "Copied ticker",
    `${others} launched with this ticker in the day before it.`,
  );

  return warnings.sort((a, b) => Number(b.level === "high") - Number(a.level === "high"));
}

/** "low" is returned only once the mint's traits and every share are known. */
export function riskLevelOf(warnings: readonly Warning[], { traits, shares }: RiskFacts): Coin["riskLevel"] {
  return warnings[0]?.level ?? (traits && Object.values(shares).every((share) => share !== null) ? "low" : null);
}
