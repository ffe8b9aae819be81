import type { ReactNode } from "react";
import { KEYWORDS } from "../../../protocol/trading/line/keywords";
import { closeOverlay as close } from "../../ui/dialogs/overlay";
import { Button } from "../../ui/controls/Button";
import { Dialog } from "../../ui/dialogs/Dialog";
import { Keys } from "../../ui/controls/Keys";
import { muted } from "../../ui/styles/text.css";
import { allCommands, keysOf, runCommand, whyYielded } from "../registry";
import { applies } from "../command";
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

export function KeyHelp(): ReactNode {
  const bound = allCommands().filter(
    (command) =>
      (keysOf(command).length > 0 || whyYielded(command) !== undefined) &&
      (!NUMBERED.test(command.id) || applies(command)),
  );
  const footer = (
    <>
      <Button onClick={() => runCommand("keymap.edit")}>Edit keys</Button>
      <Button onClick={close}>Close</Button>
    </>
  );
  return (
    <Dialog title="Keys" width={1000} onClose={close} footer={footer}>
      <div className={css.columns} role="group" aria-label="Keys by group" tabIndex={0}>
        {[...new Set(bound.map(({ group }) => group))].map((group) => (
          <section key={group} className={css.group}>
            <h3 className={css.heading}>{group}</h3>
            <dl>
              {bound
                .filter((command) => command.group === group)
                .map((command) => (
                  <div key={command.id} className={css.line}>
                    <dt>{command.title}</dt>
                    <dd className={css.keys} title={whyYielded(command)}>
                      {keysOf(command).length === 0 && <span className={muted}>key reassigned</span>}
                      {keysOf(command).map((binding) => (
                        <Keys key={binding} binding={binding} />
                      ))}
                    </dd>
                  </div>
                ))}
            </dl>
          </section>
        ))}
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
    </Dialog>
  );
}
