import { BadgeCheck, Heart, MessageCircle } from "lucide-react";
import type { ReactNode } from "react";
import { classes } from "../../ui/styles/classes";
import { chip } from "../../ui/controls/controls.css";
import { Keys } from "../../ui/controls/Keys";
import { grow, pushRight, row } from "../../ui/styles/layout.css";
import { Picture } from "../../ui/display/Picture";
import { label, muted, strong, tone } from "../../ui/styles/text.css";
import * as css from "./Samples.css";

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
          <p className={label}>31 posts · median +18% · 58% won, at your delay</p>
        </div>
        <span className={label}>now</span>
      </div>
      <p className={css.postText}>
        Meet Pebble, our newest <span className={css.accent}>#otter</span>. She has already stolen two hats and a radio.
      </p>
      <p className={classes(row, label)}>
        <span className={chip({ look: "accent" })}>5 coins</span>
        <span className={strong}>OTTER</span> $41.2k · Cites the post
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

export function SampleRule(): ReactNode {
  return (
    <div className={css.card}>
      <p className={css.typed}>when @harbour coin dev&lt;5 buy 0.2 sl 25 deleted 100 max 3</p>
      <p>
        When @harbour posts, buy 0.2 SOL of the leading coin whose developer holds under 5%. Sell it after a fall of
        25%, or if the post is deleted.
      </p>
      <p className={classes(row, label)}>
        At most 3 buys, for 24 hours
        <span className={classes(chip({ look: "accent" }), pushRight)}>On paper</span>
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
