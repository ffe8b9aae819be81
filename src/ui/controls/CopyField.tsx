import { Check, Copy } from "lucide-react";
import { type ReactNode, useId } from "react";
import { Button } from "./Button";
import * as css from "./CopyField.css";
import * as form from "../forms/form.css";
import { useCopy } from "./use-copy";

const CONFIRM_MS = 3_000;

interface Props {
  label: string;
  text: string;
  /** Leaves out the Copy button. */
  plain?: boolean;
  autoFocus?: boolean;
  /** The whole text was copied, with the button or by hand. */
  onCopied?: () => void;
}

/** A key or an address, wrapped rather than cut off so that all of it can be checked. */
export function CopyField({ label, text, plain, autoFocus, onCopied }: Props): ReactNode {
  const id = useId();
  const { copied, copy } = useCopy(CONFIRM_MS);
  return (
    <div className={form.field}>
      <label id={`${id}-label`} className={form.label} htmlFor={id}>
        {label}
      </label>
      <div className={css.line}>
        <textarea
          id={id}
          className={css.text}
          value={text}
          readOnly
          spellCheck={false}
          onFocus={({ currentTarget }) => currentTarget.select()}
          onCopy={({ currentTarget: { selectionStart, selectionEnd } }) => {
            if (selectionEnd - selectionStart === text.length) onCopied?.();
          }}
        />
        {!plain && (
          <Button
            className={css.button}
            autoFocus={autoFocus}
            aria-describedby={`${id}-label`}
            onClick={() => void copy(text).then((taken) => taken && onCopied?.())}
          >
            {copied ? <Check size={14} /> : <Copy size={14} />}
            {copied ? "Copied" : "Copy"}
          </Button>
        )}
      </div>
    </div>
  );
}
