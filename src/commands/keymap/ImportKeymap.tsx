import { type ReactNode, useState } from "react";
import type { Typed } from "../../../protocol/trading/typed";
import { Alert } from "../../ui/feedback/Alert";
import { Button } from "../../ui/controls/Button";
import { Dialog } from "../../ui/dialogs/Dialog";
import { Keys } from "../../ui/controls/Keys";
import { grow, row } from "../../ui/styles/layout.css";
import { muted, tone } from "../../ui/styles/text.css";
import { toast } from "../../ui/toasts/toast";
import { type Command, spends } from "../command";
import { lineCommand } from "../order-line/saved-lines";
import { builtInCommands$ } from "../registry";
import { whyNotForTrading } from "./binding-text";
import { conflictsOf, keysIn, yieldedKeys } from "./changes";
import type { Keymap } from "./keymap";
import { readKeymap } from "./read-keymap";
import * as css from "./keymap.css";
import { useSaving } from "./use-saving";

const LARGEST_FILE = 200_000;

const builtIn = (): readonly Command[] => builtInCommands$.peek();

function readImport(text: string): Typed<Keymap> {
  const read = readKeymap(text);
  for (const [id, bindings] of Object.entries(read.value?.keys ?? {})) {
    const command = builtIn().find((candidate) => candidate.id === id);
    const problem = command ? spends(command) && bindings.map(whyNotForTrading).find(Boolean) : "No such command.";
    if (problem) return { error: `keys.${id}: ${problem}` };
  }
  return read;
}

/** A keymap can put an order on a key, so everything in it is shown before it is taken. */
function Review({ keymap }: { keymap: Keymap }): ReactNode {
  const lines = keymap.lines.map(lineCommand);
  const all = [...builtIn(), ...lines];
  const yields = (command: Command): boolean => yieldedKeys(keymap, all, command).length > 0;
  const changed = [...builtIn().filter(({ id }) => id in keymap.keys), ...lines, ...builtIn().filter(yields)];
  if (changed.length === 0) return <p className={muted}>This keymap has only the default keys.</p>;
  return (
    <ul className={css.lines} aria-label="Keys to import">
      {changed.map((command) => {
        const rivals = conflictsOf(keymap, all, command).map((clash) => clash.command.title);
        return (
          <li key={command.id} className={row}>
            <span className={grow}>
              {command.title}{" "}
              {rivals.length > 0 && <span className={tone.notice}>conflicts with {rivals.join(", ")}</span>}
              {yields(command) && <span className={tone.notice}>loses a default key</span>}
            </span>
            {keysIn(keymap, all, command).length === 0 && <span className={muted}>no key</span>}
            {keysIn(keymap, all, command).map((binding) => (
              <Keys key={binding} binding={binding} />
            ))}
          </li>
        );
      })}
    </ul>
  );
}

export function ImportKeymap({ onClose }: { onClose: () => void }): ReactNode {
  const [text, setText] = useState("");
  const [fileError, setFileError] = useState<string>();
  const { save, busy, error } = useSaving(() => {
    toast.success("Keymap imported");
    onClose();
  });
  const read = text.trim() === "" ? undefined : readImport(text);
  const problem = fileError ?? read?.error ?? error;

  function show(content: string, failure?: string): void {
    setText(content);
    setFileError(failure);
  }
  function open(file: File | undefined): void {
    if (file && file.size > LARGEST_FILE) return show("", "That file is too large to be a keymap.");
    if (!file) return;
    Promise.all([file.arrayBuffer(), import("../../../protocol/base/decode-text")]).then(
      ([bytes, { decodeText }]) =>
        show(decodeText(new Uint8Array(bytes)), file.size === 0 ? "That file is empty." : undefined),
      () => show("", "That file could not be read."),
    );
  }

  return (
    <Dialog
      title="Import keys"
      description="Paste a keymap or choose its file. It replaces your present keys and saved lines."
      width={600}
      onClose={onClose}
      onSubmit={() => read?.value && save(read.value)}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button look="primary" type="submit" disabled={!read?.value || busy}>
            Import
          </Button>
        </>
      }
    >
      <textarea
        className={css.json}
        aria-label="Keymap as JSON"
        spellCheck={false}
        value={text}
        onChange={(event) => show(event.target.value)}
      />
      <input type="file" aria-label="Keymap file" onChange={(event) => open(event.target.files?.[0])} />
      {problem && <Alert title="This keymap cannot be imported">{problem}</Alert>}
      {read?.value && <Review keymap={read.value} />}
    </Dialog>
  );
}
