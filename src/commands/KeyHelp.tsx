import type { ReactNode } from "react";
import { closeOverlay as close } from "../state/overlay";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Keys } from "../ui/Keys";
import { row } from "../ui/layout.css";
import { applies } from "./command";
import * as css from "./KeyHelp.css";
import { commands, keysOf } from "./registry";

export function KeyHelp(): ReactNode {
  const bound = commands.filter(
    (command) => keysOf(command).length > 0 && (command.group !== "Wallets" || applies(command)),
  );
  return (
    <Dialog title="Keys" width={1000} onClose={close} footer={<Button onClick={close}>Close</Button>}>
      <div className={css.columns}>
        {[...new Set(bound.map(({ group }) => group))].map((group) => (
          <section key={group} className={css.group}>
            <h3 className={css.heading}>{group}</h3>
            <dl>
              {bound
                .filter((command) => command.group === group)
                .map((command) => (
                  <div key={command.id} className={css.line}>
                    <dt>{command.title}</dt>
                    <dd className={row}>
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
