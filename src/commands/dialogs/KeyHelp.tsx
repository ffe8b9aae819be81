import type { ReactNode } from "react";
import { KEYWORDS } from "../../../protocol/trading/line/keywords";
import { closeOverlay as close } from "../../ui/dialogs/overlay";
import { Button } from "../../ui/controls/Button";
import { Dialog } from "../../ui/dialogs/Dialog";
import { Keys } from "../../ui/controls/Keys";
import { muted } from "../../ui/styles/text.css";
import { allCommands, keysOf, runCommand, whyYielded } from "../registry";
import { applies } from "../command";
import { foldNumbered, type HelpRow } from "./help-rows";
import * as css from "./KeyHelp.css";

/** There are nine of each of these commands, and most people use only two or three. */
const NUMBERED = /^(wallet|layout)\.switch\./;

const LINE_WORDS = [
  ["Buy", "buy 0.5 | 10%"],
  ["Sell", "sell 50% | stake | 0.5 sol"],
  ...Object.entries(KEYWORDS).map(([word, { meaning, examples }]) => [
    meaning,
    `${word} ${examples.map(([value]) => value).join(" | ")}`,
  ]),
  ["Wallets", "w2 | w1-3 | all wallets"],
  ["Preset", "p2"],
  ["A rule, which waits", "when @ada ca buy 0.5 max 3 for 8h"],
];

/** What a newcomer looks for. The other groups come below these, since columns would carry them out of sight. */
const FIRST_GROUPS = ["Trade", "Move", "Panes"];

function Group({ name, rows }: { name: string; rows: HelpRow[] }): ReactNode {
  return (
    <section className={css.group}>
      <h3 className={css.heading}>{name}</h3>
      <dl>
        {rows
          .filter(({ command }) => command.group === name)
          .map(({ command, title, keys }) => (
            <div key={command.id} className={css.line}>
              <dt>{title}</dt>
              <dd className={css.keys} title={whyYielded(command)}>
                {keys.length === 0 && <span className={muted}>key reassigned</span>}
                {keys.map((binding) => (
                  <Keys key={binding} binding={binding} />
                ))}
              </dd>
            </div>
          ))}
      </dl>
    </section>
  );
}

export function KeyHelp(): ReactNode {
  const bound = allCommands().filter(
    (command) =>
      (keysOf(command).length > 0 || whyYielded(command) !== undefined) &&
      (!NUMBERED.test(command.id) || applies(command)),
  );
  const rows = foldNumbered(bound.map((command) => ({ command, title: command.title, keys: keysOf(command) })));
  const groups = [...new Set(bound.map(({ group }) => group))];
  const draw = (name: string): ReactNode => <Group key={name} name={name} rows={rows} />;
  const footer = (
    <>
      <Button onClick={() => runCommand("keymap.edit")}>Edit keys</Button>
      <Button onClick={close}>Close</Button>
    </>
  );
  return (
    <Dialog title="Keys" width={1000} onClose={close} footer={footer}>
      <div className={css.groups} role="group" aria-label="Keys by group" tabIndex={0}>
        <div className={css.columns}>{groups.filter((name) => FIRST_GROUPS.includes(name)).map(draw)}</div>
        <div className={css.columns}>
          {groups.filter((name) => !FIRST_GROUPS.includes(name)).map(draw)}
          <section className={css.group}>
            <h3 className={css.heading}>Words of the order line</h3>
            <dl>
              {LINE_WORDS.map(([meaning, words]) => (
                <div key={meaning} className={css.line}>
                  <dt>{meaning}</dt>
                  <dd className={css.words}>{words}</dd>
                </div>
              ))}
            </dl>
          </section>
        </div>
      </div>
    </Dialog>
  );
}
