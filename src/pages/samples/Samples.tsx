import { BadgeCheck, Heart, MessageCircle } from "lucide-react";
import type { ReactNode } from "react";
import { classes } from "../../ui/styles/classes";
import { chip } from "../../ui/controls/controls.css";
import { Keys } from "../../ui/controls/Keys";
import { grow, pushRight, row } from "../../ui/styles/layout.css";
import { firstLetters, Picture } from "../../ui/display/Picture";
import { clipped, label, muted, strong, tone } from "../../ui/styles/text.css";
import * as css from "./Samples.css";

const COINS = [
  { symbol: "OTTER", facts: "4s · 61 holders · dev 2%", marketCap: "$41.2k", warning: null },
  { symbol: "OTTER", facts: "9s · 12 holders · dev 38%", marketCap: "$8.9k", warning: "Dev holds 38%" },
  { symbol: "PEBBLE", facts: "15s · 7 holders · dev 4%", marketCap: "$5.3k", warning: null },
];
const LEVELS = [
  { y: 26, text: "+100% · sell the rest", className: tone.gain },
  { y: 71, text: "+50% · sell half", className: tone.gain },
  { y: 116, text: "Entry", className: muted },
  { y: 140, text: "−25% · stop", className: tone.loss },
];

/** Pictures of the terminal for the public pages, always under a label that says they are made up. */
export function Samples({ children }: { children: ReactNode }): ReactNode {
  return (
    <figure className={css.frame}>
      {children}
      <figcaption className={css.caption}>
        <span className={chip({ look: "notice" })}>Sample</span> Made-up names and figures
      </figcaption>
    </figure>
  );
}

export function SamplePost(): ReactNode {
  return (
    <article className={css.card} aria-label="Sample post">
      <div className={row}>
        <Picture src={null} initials="H" size={36} shape="round" />
        <div className={grow}>
          <p className={row}>
            <span className={strong}>Harbour Aquarium</span>
            <BadgeCheck size={14} className={css.accent} role="img" aria-label="Verified" />
          </p>
          <p className={label}>1.2m followers · 48 smart followers</p>
        </div>
        <span className={label}>now</span>
      </div>
      <p className={css.postText}>
        Meet Pebble, our newest <span className={css.accent}>#otter</span>. She has already stolen two hats and a radio.
      </p>
      <p className={classes(row, label)}>
        <Heart size={13} /> 2.4K <MessageCircle size={13} /> 312
        <span className={classes(row, pushRight)}>
          Search Tokens <Keys binding="enter" />
        </span>
      </p>
    </article>
  );
}

export function SampleCoins(): ReactNode {
  return (
    <ul className={css.list}>
      {COINS.map(({ symbol, facts, marketCap, warning }, index) => (
        <li key={facts} className={classes(css.line, index === 0 && css.underCursor)}>
          <Picture src={null} initials={firstLetters(symbol, 1)} size={32} />
          <div className={grow}>
            <p className={row}>
              <span className={strong}>{symbol}</span>
              {warning && <span className={chip({ look: "notice" })}>{warning}</span>}
            </p>
            <p className={classes(label, clipped)}>{facts}</p>
          </div>
          {index === 0 && <Keys binding="b" />}
          <p className={css.right}>
            <span className={label}>MC</span> {marketCap}
          </p>
        </li>
      ))}
    </ul>
  );
}

export function SamplePosition(): ReactNode {
  return (
    <div className={css.card}>
      <div className={row}>
        <Picture src={null} initials="O" size={32} />
        <div className={grow}>
          <p className={strong}>OTTER</p>
          <p className={label}>Invested 0.5 SOL</p>
        </div>
        <div className={css.right}>
          <p className={classes(strong, tone.gain)}>+42.0%</p>
          <p className={label}>0.71 SOL after fees</p>
        </div>
      </div>
      <p className={classes(row, label)}>
        <Keys binding="s 5" /> half <Keys binding="s s" /> all <Keys binding="s i" /> the stake
      </p>
    </div>
  );
}

export function SampleExits(): ReactNode {
  return (
    <div className={css.card}>
      <svg className={css.chart} viewBox="0 0 420 152" role="img" aria-label="A price between a stop and two targets">
        {LEVELS.map(({ y, text, className }) => (
          <g key={y} className={className}>
            <line className={css.level} x1={0} x2={304} y1={y} y2={y} />
            <text x={312} y={y + 3.5} fill="currentColor">
              {text}
            </text>
          </g>
        ))}
        <polyline
          className={css.price}
          points="0,116 18,121 34,110 52,127 72,118 90,104 108,109 128,95 146,101 168,88 186,97 206,90 228,99 250,86 270,91 296,78"
        />
      </svg>
    </div>
  );
}
