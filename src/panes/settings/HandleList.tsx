import { X } from "lucide-react";
import { type ClipboardEvent, type KeyboardEvent, type ReactNode, useRef } from "react";
import { distinctHandles, readHandles } from "../../../protocol/posts/handles";
import { Field } from "../../ui/forms/Field";
import * as css from "./settings.css";

interface Props {
  label: string;
  handles: string[];
  text: string;
  error: string | undefined;
  onChange: (handles: string[], text: string) => void;
}

export function HandleList({ label, handles, text, error, onChange }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);

  function addOnEnter(event: KeyboardEvent): void {
    // Enter in the empty field is left to save the section.
    if (event.key !== "Enter" || event.nativeEvent.isComposing || text === "") return;
    event.preventDefault();
    const added = readHandles(text).value;
    if (added) onChange(distinctHandles([...handles, ...added]), "");
  }

  /** A one-line field would run a pasted column together. */
  function keepLinesApart(event: ClipboardEvent<HTMLInputElement>): void {
    const pasted = event.clipboardData.getData("text");
    if (!/[\r\n]/.test(pasted)) return;
    event.preventDefault();
    const { selectionStart: start, selectionEnd: end } = event.currentTarget;
    const parts = [text.slice(0, start ?? 0), ...pasted.split(/[\r\n]+/), text.slice(end ?? 0)];
    onChange(handles, parts.filter((part) => part.trim() !== "").join(", "));
  }

  function remove(handle: string): void {
    input.current?.focus();
    onChange(
      handles.filter((other) => other !== handle),
      text,
    );
  }

  return (
    <div className={css.handles}>
      <Field
        ref={input}
        label={label}
        placeholder="@handle, a profile link or a list, then Enter"
        autoCapitalize="none"
        value={text}
        error={error}
        onChange={(typed) => onChange(handles, typed)}
        onKeyDown={addOnEnter}
        onPaste={keepLinesApart}
      />
      {handles.length > 0 && (
        <ul className={css.handleList}>
          {handles.map((handle) => (
            <li key={handle}>
              <button
                type="button"
                className={css.pill}
                aria-label={`Remove @${handle}`}
                onClick={() => remove(handle)}
              >
                @{handle} <X size={12} />
              </button>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
