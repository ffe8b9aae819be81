import type { ReactNode } from "react";
import { classes } from "../../ui/styles/classes";
import { chip } from "../../ui/controls/controls.css";
import { plain } from "../../ui/display/format";
import { row } from "../../ui/styles/layout.css";
import { clipped, muted } from "../../ui/styles/text.css";
import type { Preview } from "./import/preview";
import * as css from "./sources.css";
import { whole } from "./labels";

const MOST_SHOWN = 200;

function Group({ title, lines }: { title: string; lines: [text: string, remark: string][] }): ReactNode {
  if (lines.length === 0) return null;
  return (
    <div>
      <h3 className={css.groupTitle}>{title}</h3>
      <ul className={css.plainList} aria-label={title}>
        {lines.slice(0, MOST_SHOWN).map(([text, remark], at) => (
          <li key={at} className={css.previewLine}>
            <span className={clipped}>{plain(text.slice(0, 200))}</span>
            <span className={muted}>{remark}</span>
          </li>
        ))}
        {lines.length > MOST_SHOWN && (
          <li className={classes(css.previewLine, muted)}>and {whole(lines.length - MOST_SHOWN)} more</li>
        )}
      </ul>
    </div>
  );
}

interface Props<Item> {
  preview: Preview<Item>;
  lineOf: (item: Item) => [text: string, remark: string];
}

export function ImportPreview<Item>({ preview: { added, already, skipped }, lineOf }: Props<Item>): ReactNode {
  return (
    <>
      <p className={row} role="status">
        <span className={chip({ look: "accent" })}>{whole(added.length)} to add</span>{" "}
        <span className={chip()}>{whole(already.length)} already there</span>{" "}
        <span className={chip({ look: skipped.length > 0 ? "notice" : "plain" })}>{whole(skipped.length)} skipped</span>
      </p>
      <div className={css.preview} role="group" aria-label="Preview" tabIndex={0}>
        <Group title="Skipped" lines={skipped.map(({ line, text, why }) => [`Line ${line}: ${text}`, why])} />
        <Group title="To add" lines={added.map(lineOf)} />
        <Group title="Already there" lines={already.map(lineOf)} />
      </div>
    </>
  );
}
