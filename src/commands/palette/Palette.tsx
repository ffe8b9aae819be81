import { Command as Menu } from "cmdk";
import { Dialog } from "radix-ui";
import { type ReactNode, useMemo, useState } from "react";
import { closeOverlay as close, openOverlay } from "../../state/overlay";
import { classes } from "../../ui/classes";
import { DialogFrame } from "../../ui/Dialog";
import { Keys } from "../../ui/Keys";
import { grow } from "../../ui/layout.css";
import * as text from "../../ui/text.css";
import { entriesFor, type Entry } from "./entries";
import * as css from "./Palette.css";

function choose(entry: Entry): void {
  close();
  entry.run();
}

function Palette({ coinsOnly }: { coinsOnly: boolean }): ReactNode {
  const [query, setQuery] = useState("");
  // Worked out only as the user types, so a coin that arrives meanwhile cannot move the highlighted entry.
  const entries = useMemo(() => entriesFor(query, coinsOnly), [query, coinsOnly]);
  const title = coinsOnly ? "Find a token" : "Command palette";
  return (
    <DialogFrame width={640} onClose={close}>
      <Dialog.Title className={text.hiddenFromSight}>{title}</Dialog.Title>
      <Menu
        label={title}
        shouldFilter={false}
        vimBindings={false}
        loop
        onKeyDown={(event) => event.key === "Enter" && event.repeat && event.preventDefault()}
      >
        <Menu.Input
          className={css.input}
          value={query}
          onValueChange={setQuery}
          placeholder={coinsOnly ? "Name, symbol or address…" : "Search or trade…"}
        />
        <Menu.List className={css.list}>
          <Menu.Empty className={css.nothing}>Nothing matches.</Menu.Empty>
          {[...new Set(entries.map(({ group }) => group))].map((group) => (
            <Menu.Group key={group} heading={<span className={css.heading}>{group}</span>}>
              {entries
                .filter((entry) => entry.group === group)
                .map((entry) => (
                  <Menu.Item key={entry.id} value={entry.id} className={css.entry} onSelect={() => choose(entry)}>
                    <span>{entry.title}</span>
                    <span className={classes(grow, text.muted, text.clipped)}>{entry.detail}</span>
                    {entry.binding && <Keys binding={entry.binding} />}
                  </Menu.Item>
                ))}
            </Menu.Group>
          ))}
        </Menu.List>
      </Menu>
    </DialogFrame>
  );
}

export function openPalette({ coinsOnly = false } = {}): void {
  openOverlay(<Palette key={String(coinsOnly)} coinsOnly={coinsOnly} />);
}
