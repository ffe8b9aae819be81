import type { Launch } from "../../../protocol/market/developer";
import { compactUsd, percent, UNKNOWN } from "../../ui/display/format";

const UNITS = [
  { letter: "s", seconds: 1, below: 120 },
  { letter: "m", seconds: 60, below: 7_200 },
  { letter: "h", seconds: 3_600, below: 172_800 },
];
const DAYS = { letter: "d", seconds: 86_400 };

/** A bound is rounded outwards, so that it stays true. */
export function span(seconds: number, round = Math.floor): string {
  const unit = UNITS.find(({ below }) => seconds < below) ?? DAYS;
  return `${round(seconds / unit.seconds)}${unit.letter}`;
}

const atLeast = (figure: string | number, exact: boolean): string => `${exact ? "" : "≥ "}${figure}`;

/** The seconds until the developer's first sale, if no earlier sale can have been missed. */
function firstSale({ soldAfterSeconds: sold, heardSeconds, heardWhole }: Launch): number | null {
  return sold !== null && (heardWhole || sold <= heardSeconds) ? sold : null;
}

export const peakText = ({ peakMarketCap, heardWhole }: Launch): string =>
  peakMarketCap === null ? UNKNOWN : atLeast(compactUsd(peakMarketCap), heardWhole);

export const curveText = ({ graduated, curveProgress }: Launch): string =>
  graduated ? "Graduated" : percent(curveProgress === null ? null : Math.floor(curveProgress), 0);

export function saleText(launch: Launch): string {
  const { soldAfterSeconds: sold, heardSeconds, heardWhole } = launch;
  if (sold !== null) return firstSale(launch) === null ? `within ${span(sold, Math.ceil)}` : `after ${span(sold)}`;
  if (heardWhole) return "Not yet";
  return heardSeconds > 0 ? `Not in ${span(heardSeconds)}` : UNKNOWN;
}

export function heardText({ heardWhole, heardSeconds }: Launch): string {
  if (heardWhole) return "Every trade since the launch was heard.";
  return heardSeconds > 0
    ? `Every trade of its first ${span(heardSeconds)} was heard. After that it was seen only in part.`
    : "It was seen only in part.";
}

function salesSummary(launches: readonly Launch[]): string {
  const sold = launches.filter(({ soldAfterSeconds }) => soldAfterSeconds !== null).length;
  const allKnown = launches.every(({ soldAfterSeconds, heardWhole }) => soldAfterSeconds !== null || heardWhole);
  if (sold === 0) return allKnown ? "sold none" : "no sale seen";
  const times = launches.flatMap((launch) => firstSale(launch) ?? []).sort((a, b) => a - b);
  const median = times[Math.floor((times.length - 1) / 2)];
  return `sold ${atLeast(sold, allKnown)}${median === undefined ? "" : `, after ~${span(median)}`}`;
}

/** The parts of one line on a developer's record. With `vetted`, that coin is left out of it. Launches come newest first. */
export function summaryOf(all: readonly Launch[], hasMore: boolean, vetted?: string): string[] {
  const launches = all.filter(({ mint }) => mint !== vetted);
  const which = vetted === undefined ? "" : all[0]?.mint === vetted ? "earlier " : "other ";
  if (launches.length === 0) return [`No ${which}launch seen`];
  const graduated = launches.filter((launch) => launch.graduated).length;
  const allKnown = launches.every((launch) => launch.graduated !== null);
  const peaks = launches.flatMap(({ peakMarketCap }) => peakMarketCap ?? []);
  const allPeaks = peaks.length === launches.length && launches.every(({ heardWhole }) => heardWhole);
  return [
    `${hasMore ? "Last " : ""}${launches.length} ${which}${launches.length === 1 ? "launch" : "launches"}`,
    graduated === 0 && !allKnown ? "none seen to graduate" : `${atLeast(graduated, allKnown)} graduated`,
    ...(peaks.length > 0 ? [`best ${atLeast(compactUsd(Math.max(...peaks)), allPeaks)}`] : []),
    salesSummary(launches),
  ];
}
