import { X } from "lucide-react";
import { type ClipboardEvent, type KeyboardEvent, type ReactNode, useRef } from "react";
import { Field } from "../../ui/forms/Field";
import { plain } from "../../ui/display/format";
import * as css from "./settings.css";
import type { ListKind } from "./lists";

interface Props {
  label: string;
  list: ListKind;
  entries: string[];
  text: string;
  error: string | undefined;
  onChange: (entries: string[], text: string) => void;
}

export function EntryList({ label, list, entries, text, error, onChange }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);

  function addOnEnter(event: KeyboardEvent): void {
    // Enter in the empty field is left to save the section.
    if (event.key !== "Enter" || event.nativeEvent.isComposing || text === "") return;
    event.preventDefault();
    const added = list.read(text).value;
    if (added) onChange(list.distinct([...entries, ...added]), "");
  }

  /** A one-line field would run a pasted column together. */
  function keepLinesApart(event: ClipboardEvent<HTMLInputElement>): void {
    const pasted = event.clipboardData.getData("text");
    if (!/[\r\n]/.test(pasted)) return;
    event.preventDefault();
    const { selectionStart: start, selectionEnd: end } = event.currentTarget;
    const parts = [text.slice(0, start ?? 0), ...pasted.split(/[\r\n]+/), text.slice(end ?? 0)];
    onChange(entries, parts.filter((part) => part.trim() !== "").join(", "));
  }

  function remove(entry: string): void {
    input.current?.focus();
    onChange(
      entries.filter((other) => other !== entry),
      text,
    );
  }

  return (
    <div className={css.entries}>
      <Field
        ref={input}
        label={label}
        placeholder={list.placeholder}
        autoCapitalize="none"
        value={text}
        error={error}
        onChange={(typed) => onChange(entries, typed)}
        onKeyDown={addOnEnter}
        onPaste={keepLinesApart}
      />
      {entries.length > 0 && (
        <ul className={css.entryList}>
          {entries.map((entry) => (
            <li key={entry}>
              <button
                type="button"
                className={css.pill}
                aria-label={`Remove ${plain(list.show(entry))}`}
                onClick={() => remove(entry)}
              >
                {plain(list.show(entry))} <X size={12} />
              </button>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
