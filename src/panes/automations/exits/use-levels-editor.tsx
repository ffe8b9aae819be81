import { Fragment, type ReactNode, useId, useState } from "react";
import type { Position } from "../../../../protocol/trading/position";
import type { ExitLevels, LevelField } from "../../../../protocol/trading/strategy";
import {
  fieldListOf,
  fieldsOf,
  isTakeProfit,
  LEVEL_IDS,
  LEVEL_NAMES,
  type LevelId,
  levelsOf,
  slotOf,
  toExitLevels,
} from "../../../../protocol/trading/levels";
import { classes } from "../../../ui/styles/classes";
import { error as errorLook } from "../../../ui/forms/form.css";
import { label, muted } from "../../../ui/styles/text.css";
import * as css from "../forms.css";
import { LadderPreview } from "./LadderPreview";
import { readLevels, textsOf } from "./level-texts";

const GROUPS: readonly (readonly LevelId[])[] = [
  LEVEL_IDS.filter((id) => slotOf(id) === "sl"),
  [...LEVEL_IDS.filter(isTakeProfit), "breakeven"],
  ["trailing", "creator", "post_deleted", "time"],
];
const WITHOUT_TRIGGER: Partial<Record<LevelId, string>> = {
  creator: "at any sale of theirs",
  post_deleted: "the post it was bought on",
  breakeven: "after the first take-profit",
};
const EXAMPLES: Partial<Record<LevelId, string>> = { sl: "-20", trailing: "-15 from the peak", time: "30m", tp1: "50" };
/** A position's levels can stand where a strategy's cannot. */
const POSITION_TRIGGERS: typeof EXAMPLES = { ...EXAMPLES, sl: "-20, entry, +20, 8k", tp1: "50, 2x, 100k" };

interface Editor {
  levels: ExitLevels;
  /** Without a level that is still half typed. */
  wholeLevels: ExitLevels;
  fields: ReactNode;
  /** Shows every fault, and moves the focus to the first. Returns whether there were none. */
  check: () => boolean;
}

interface Options {
  focused?: LevelField;
  /** Left out for a strategy. */
  position?: Position;
}

export function useLevelsEditor(initial: ExitLevels, { focused, position }: Options = {}): Editor {
  const prefix = useId();
  const [texts, setTexts] = useState(() => textsOf(initial));
  const [editing, setEditing] = useState<LevelField | null>(null);
  const [checked, setChecked] = useState(false);
  const { levels, errors } = readLevels(texts, { forStrategy: !position });
  const groups = GROUPS.map((ids) => ids.filter((id) => fieldsOf(id).sell in texts));
  const examples = position ? POSITION_TRIGGERS : EXAMPLES;
  // A value that is still being typed, or a level's still empty second field, is not shown as an error yet.
  const errorOf = (field: LevelField | null): string | undefined =>
    field && (checked || (field !== editing && texts[field]?.trim())) ? errors[field] : undefined;

  const input = (id: LevelId, field: LevelField, name: string, example?: string): ReactNode => (
    <input
      id={`${prefix}${field}`}
      name={field}
      className={css.cell}
      aria-label={`${LEVEL_NAMES[id]} ${name}`}
      aria-invalid={errorOf(field) !== undefined}
      aria-describedby={errorOf(field) && `${prefix}${id}`}
      inputMode={field === "time_trigger_seconds" || (position && name === "trigger") ? "text" : "decimal"}
      autoFocus={field === focused}
      autoComplete="off"
      spellCheck={false}
      placeholder={example && `e.g. ${example}`}
      value={texts[field] ?? ""}
      onChange={(event) => {
        setEditing(field);
        setTexts({ ...texts, [field]: event.target.value });
      }}
      onBlur={() => setEditing(null)}
    />
  );

  function row(id: LevelId): ReactNode {
    const { trigger, sell } = fieldsOf(id);
    const error = errorOf(trigger) ?? errorOf(sell);
    return (
      <Fragment key={id}>
        <span>{LEVEL_NAMES[id]}</span>
        {trigger ? input(id, trigger, "trigger", examples[id]) : <span className={muted}>{WITHOUT_TRIGGER[id]}</span>}
        {input(id, sell, "sell %", isTakeProfit(id) ? EXAMPLES[id] : "100")}
        {error && (
          <p id={`${prefix}${id}`} className={classes(errorLook, css.across)} role="alert">
            {error}
          </p>
        )}
      </Fragment>
    );
  }

  return {
    levels,
    wholeLevels: toExitLevels(levelsOf(levels)),
    fields: (
      <div className={css.editor}>
        <div className={css.levels}>
          <span />
          <span className={label}>{position ? "Trigger, % or market cap" : "Trigger, % from entry"}</span>
          <span className={label}>Sell, % of balance</span>
          {groups.map((ids, index) => (
            <Fragment key={index}>
              {index > 0 && <span className={css.gap} />}
              {ids.map(row)}
            </Fragment>
          ))}
        </div>
        <LadderPreview levels={levels} entryCapUsd={position?.PnLData.avgMarketcap} />
      </div>
    ),
    check() {
      setChecked(true);
      const fields = groups.flat().flatMap(fieldListOf);
      const faulty = fields.find((field) => errors[field]);
      if (faulty) document.getElementById(`${prefix}${faulty}`)?.focus();
      return !faulty;
    },
  };
}
