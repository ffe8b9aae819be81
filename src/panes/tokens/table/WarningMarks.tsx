import { Ban, ChartPie, CirclePlus, Copy, Flame, Percent, Repeat, Snowflake, UserMinus } from "lucide-react";
import type { ReactNode } from "react";
import type { Coin, WarningKind } from "../../../../protocol/market/coin";
import { UNKNOWN } from "../../../ui/display/format";
import { classes } from "../../../ui/styles/classes";
import { muted } from "../../../ui/styles/text.css";
import * as css from "./cells.css";

const MOST_MARKS = 3;
const SIZE = 13;
const SHARE = <ChartPie size={SIZE} />;
/** Elements that are made once, which React skips when their row is redrawn. */
const ICONS: Record<WarningKind, ReactNode> = {
  freezable: <Snowflake size={SIZE} />,
  restricted: <Ban size={SIZE} />,
  mintable: <CirclePlus size={SIZE} />,
  fee: <Percent size={SIZE} />,
  mayhem: <Flame size={SIZE} />,
  creatorSold: <UserMinus size={SIZE} />,
  serial: <Repeat size={SIZE} />,
  copied: <Copy size={SIZE} />,
  dev: SHARE,
  top10: SHARE,
  bundle: SHARE,
  sniper: SHARE,
};

interface Mark {
  icon: ReactNode;
  level: "medium" | "high";
  texts: string[];
}

interface Props {
  coin: Coin;
  /** Whether a column shows this warning, by colouring its figure. */
  hasColumn: (kind: WarningKind) => boolean;
}

/** Worst first. Warnings that have one icon share a mark, and so do those for which there is no room. */
function marksOf({ coin: { flags, warnings }, hasColumn }: Props): Mark[] {
  const marks: Mark[] = [];
  for (const [at, { kind, level }] of flags.entries()) {
    if (hasColumn(kind)) continue;
    const text = warnings[at] ?? "";
    const alike = marks.find(({ icon }) => icon === ICONS[kind]);
    if (alike) alike.texts.push(text);
    else marks.push({ icon: ICONS[kind], level, texts: [text] });
  }
  const firstOfRest = marks[MOST_MARKS - 1];
  if (!firstOfRest || marks.length === MOST_MARKS) return marks;
  const texts = marks.splice(MOST_MARKS - 1).flatMap((mark) => mark.texts);
  return [...marks, { icon: `+${texts.length}`, level: firstOfRest.level, texts }];
}

export function WarningMarks(props: Props): ReactNode {
  if (props.coin.riskLevel === null) {
    return (
      <span className={muted} role="img" aria-label="Risk unknown" title="Risk unknown">
        {UNKNOWN}
      </span>
    );
  }
  return (
    <span className={css.icons}>
      {marksOf(props).map(({ icon, level, texts }, at) => {
        const label = `${level === "high" ? "High risk: " : ""}${texts.join(". ")}`;
        // Most coins have a copied ticker, and a colour on nearly every row would say nothing.
        return (
          <span
            key={at}
            className={classes(css.mark, icon === ICONS.copied ? muted : css.level[level])}
            role="img"
            aria-label={label}
            title={label}
          >
            {icon}
          </span>
        );
      })}
    </span>
  );
}
