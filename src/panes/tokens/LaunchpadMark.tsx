import type { ReactNode } from "react";
import type { Launchpad } from "../../../protocol/market/coin";
import { clipped } from "../../ui/styles/text.css";

/** Our own drawings: a capsule for pump, a mallet for bonk. */
const MARKS: Partial<Record<Launchpad, ReactNode>> = {
  pump: (
    <g transform="rotate(-45 8 8)">
      <rect x="1" y="4.75" width="14" height="6.5" rx="3.25" fill="none" stroke="currentColor" strokeWidth="1.5" />
      <path d="M8 5H4.25a3 3 0 0 0 0 6H8z" />
    </g>
  ),
  bonk: (
    <g transform="rotate(40 8 8)">
      <rect x="2.5" y="1" width="11" height="6" rx="1.5" />
      <rect x="6.9" y="6" width="2.2" height="10" rx="1.1" />
    </g>
  ),
};

export const hasMark = (launchpad: Launchpad | null): boolean => launchpad !== null && launchpad in MARKS;

export function LaunchpadMark({ launchpad }: { launchpad: Launchpad | null }): ReactNode {
  const mark = launchpad && MARKS[launchpad];
  if (!mark) return launchpad && <span className={clipped}>{launchpad}</span>;
  return (
    <svg width="14" height="14" viewBox="0 0 16 16" fill="currentColor" role="img">
      <title>{launchpad}</title>
      {mark}
    </svg>
  );
}
