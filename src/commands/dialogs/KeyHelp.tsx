import type { ReactNode } from "react";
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
      </div>
    </Dialog>
  );
}
