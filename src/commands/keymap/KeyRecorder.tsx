import { type KeyboardEvent, type ReactNode, useState } from "react";
import { Alert } from "../../ui/feedback/Alert";
import { Button } from "../../ui/controls/Button";
import { Dialog } from "../../ui/dialogs/Dialog";
import { hint } from "../../ui/forms/form.css";
import { Keys } from "../../ui/controls/Keys";
import { row } from "../../ui/styles/layout.css";
import { allCommands, keymap$ } from "../registry";
import { type Command, spends } from "../command";
import { isComposing, strokeOf } from "../strokes";
import { readBinding, whyNotForTrading, whyNotToRecord } from "./binding-text";
import { type Clash, clashesOf, withoutClashes } from "./changes";
import type { Keymap } from "./keymap";
import * as css from "./keymap.css";
import { useSaving } from "./use-saving";

interface Props {
  command: Command;
  title: string;
  description: ReactNode;
  /** Gives the recorded key to the command, in a keymap where nothing else has it. */
  assign: (keymap: Keymap, binding: string) => Keymap;
  /** For changes that need no key. */
  otherButtons?: ReactNode;
  children?: ReactNode;
  onClose: () => void;
}

export function Clashes({ clashes }: { clashes: Clash[] }): ReactNode {
  return (
    <Alert look="warning" title="Saving takes these keys away">
      <ul className={css.lines}>
        {clashes.map(({ command, binding }) => (
          <li key={`${command.id} ${binding}`} className={row}>
            <Keys binding={binding} /> {command.title}
          </li>
        ))}
      </ul>
    </Alert>
  );
}

export function KeyRecorder({ command, assign, otherButtons, children, ...dialog }: Props): ReactNode {
  const [strokes, setStrokes] = useState<string[]>([]);
  const [confirmed, setConfirmed] = useState(command.prompt !== undefined);
  const { save, busy, error } = useSaving(dialog.onClose);
  const binding = [...strokes, ...(confirmed && strokes.length > 0 ? ["enter"] : [])].join(" ");
  const problem =
    binding &&
    (readBinding(binding).error ?? whyNotToRecord(binding) ?? (spends(command) && whyNotForTrading(binding)));
  const clashes = binding ? clashesOf(keymap$.peek(), allCommands(), command, binding) : [];
  const submit = (): void => {
    if (binding && !problem) save(assign(withoutClashes(keymap$.peek(), allCommands(), clashes), binding));
  };

  function record(event: KeyboardEvent): void {
    const stroke = strokeOf(event.nativeEvent);
    if (stroke === null || isComposing(event.nativeEvent) || /^(escape|(shift\+)?tab)$/.test(stroke)) return;
    event.preventDefault();
    if (event.repeat) return;
    if (stroke === "enter" && binding) submit();
    else if (stroke === "backspace" && binding) setStrokes([]);
    else setStrokes(strokes.length === 1 ? [...strokes, stroke] : [stroke]);
  }

  const footer = (
    <>
      {otherButtons}
      <Button onClick={dialog.onClose}>Cancel</Button>
      <Button look="primary" type="submit" disabled={!binding || Boolean(problem) || busy}>
        {clashes.length > 0 ? "Take the key" : "Save"}
      </Button>
    </>
  );
  return (
    <Dialog {...dialog} width={520} footer={footer} onSubmit={submit}>
      <div className={css.recorder} role="textbox" aria-label="New key" tabIndex={0} onKeyDown={record}>
        {binding ? <Keys binding={binding} /> : "Press a key, or two in turn"}
      </div>
      <p className={hint}>Enter saves. Backspace starts again. Tab moves on.</p>
      {spends(command) && (
        <label className={row}>
          <input type="checkbox" checked={confirmed} onChange={(event) => setConfirmed(event.target.checked)} />
          Wait for Enter after the key
        </label>
      )}
      {children}
      {!problem && clashes.length > 0 && <Clashes clashes={clashes} />}
      {(problem || error) && <Alert>{problem || error}</Alert>}
    </Dialog>
  );
}
