import { Command as Menu } from "cmdk";
import { type ComponentProps, type KeyboardEvent, type ReactNode, useId, useLayoutEffect, useState } from "react";
import { flushSync } from "react-dom";
import { classes } from "../../ui/styles/classes";
import { Keys } from "../../ui/controls/Keys";
import { grow } from "../../ui/styles/layout.css";
import * as type from "../../ui/styles/text.css";
import { isComposing, strokeOf } from "../strokes";
import * as css from "./Palette.css";

export interface Entry {
  id: string;
  group: string;
  title: string;
  detail?: string;
  bindings?: readonly string[];
  dimmed?: boolean;
  /** Tab also accepts this entry. */
  completes?: boolean;
  /** Takes the time of the key press or the click, on the page's clock. */
  run: (pressedAt: number) => void;
}

interface Props {
  label: string;
  placeholder: string;
  text: string;
  onText: (text: string) => void;
  entries: Entry[];
  /** Shown when there are no entries. */
  nothing?: string;
  /** Sits between the field and the list. */
  children?: ReactNode;
}

/** A little more than the list can show. The rest are drawn once the user moves or scrolls. */
const FIRST_ROWS = 14;

/** The text field sets `aria-activedescendant` itself, because cmdk's value goes stale. */
const Listbox = (props: ComponentProps<"div">): ReactNode => <div {...props} aria-activedescendant={undefined} />;

/** A text field over a list. The highlight belongs to an entry, never to a row, and Enter runs that entry. */
export function Picker({ label, placeholder, text, onText, entries, nothing, children }: Props): ReactNode {
  const prefix = useId();
  const [choice, setChoice] = useState({ text, id: "" });
  const chosen = choice.text === text ? entries.find(({ id }) => id === choice.id) : undefined;
  const highlighted = chosen ?? entries[0];
  const [browsing, setBrowsing] = useState(false);
  const groups = [...new Set(entries.map(({ group }) => group))];
  const ordered = groups.flatMap((name) => entries.filter(({ group }) => group === name));
  const drawn = browsing || highlighted !== entries[0] ? ordered : ordered.slice(0, FIRST_ROWS);
  const elementId = (entry: Entry): string => `${prefix}${entries.indexOf(entry)}`;
  const highlightedId = highlighted && elementId(highlighted);

  useLayoutEffect(() => {
    if (highlightedId === `${prefix}0`) document.getElementById(`${prefix}list`)?.scrollTo(0, 0);
  }, [highlightedId, prefix]);

  function onKeyDown(event: KeyboardEvent): void {
    const stroke = strokeOf(event.nativeEvent);
    // These move the caret here; cmdk would move the highlight.
    if (event.key === "Home" || event.key === "End") return event.stopPropagation();
    if (isComposing(event.nativeEvent)) return;
    // cmdk moves among the rows that are on the page.
    if (event.key === "ArrowDown" || event.key === "ArrowUp") flushSync(() => setBrowsing(true));
    const completion = stroke === "tab" && [highlighted, ...entries].find((entry) => entry?.completes);
    if (event.key !== "Enter" && !completion) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) (completion || highlighted)?.run(event.timeStamp);
  }

  return (
    <Menu
      className={css.menu}
      shouldFilter={false}
      vimBindings={false}
      disablePointerSelection
      loop
      value={highlighted?.id ?? ""}
      onValueChange={(id) => setChoice({ text, id })}
    >
      {/* cmdk's own field resets the highlight a moment after each letter, which can undo a quick arrow key. */}
      <input
        className={css.input}
        role="combobox"
        aria-label={label}
        aria-autocomplete="list"
        aria-expanded={entries.length > 0}
        aria-controls={`${prefix}list`}
        aria-activedescendant={highlightedId}
        autoFocus
        autoComplete="off"
        autoCapitalize="off"
        spellCheck={false}
        placeholder={placeholder}
        value={text}
        onChange={(event) => {
          setChoice({ text: "", id: "" });
          setBrowsing(false);
          onText(event.target.value);
        }}
        onKeyDown={onKeyDown}
      />
      {children}
      <Menu.List asChild>
        <Listbox
          id={`${prefix}list`}
          className={css.list}
          hidden={entries.length === 0}
          onMouseDown={(event) => event.preventDefault()}
          onScroll={({ currentTarget }) => currentTarget.scrollTop > 0 && setBrowsing(true)}
        >
          {[...new Set(drawn.map(({ group }) => group))].map((group) => (
            <div key={group} role="group" aria-label={group}>
              <span className={css.heading} aria-hidden>
                {group}
              </span>
              {drawn
                .filter((entry) => entry.group === group)
                .map((entry) => (
                  <Menu.Item key={entry.id} value={entry.id} asChild onSelect={() => entry.run(performance.now())}>
                    <div id={elementId(entry)} className={css.entry}>
                      <span className={classes(css.title, type.clipped, entry.dimmed && type.muted)}>
                        {entry.title}
                      </span>
                      <span className={classes(grow, type.muted, type.clipped)}>{entry.detail}</span>
                      {entry.bindings?.map((binding) => (
                        <Keys key={binding} binding={binding} />
                      ))}
                    </div>
                  </Menu.Item>
                ))}
            </div>
          ))}
        </Listbox>
      </Menu.List>
      {entries.length === 0 && nothing !== "" && (
        <p className={css.nothing} role="status">
          {nothing ?? "Nothing matches."}
        </p>
      )}
    </Menu>
  );
}
