import { useValue } from "@legendapp/state/react";
import { type ReactNode, useState } from "react";
import { closeOverlay } from "../../ui/dialogs/overlay";
import { Alert } from "../../ui/feedback/Alert";
import { Button } from "../../ui/controls/Button";
import { Confirm } from "../../ui/dialogs/Confirm";
import { Dialog } from "../../ui/dialogs/Dialog";
import { row } from "../../ui/styles/layout.css";
import { allCommands, keymap$, keysOf, whyYielded } from "../registry";
import type { Command } from "../command";
import { matcherFor } from "../palette/matching";
import { type Entry, Picker } from "../palette/Picker";
import { clashesOf, conflictsOf, withKeys, withoutClashes } from "./changes";
import { exportKeymap } from "./export";
import { ImportKeymap } from "./ImportKeymap";
import { Clashes, KeyRecorder } from "./KeyRecorder";
import { DEFAULT_KEYMAP, type Keymap } from "./keymap";
import * as css from "./keymap.css";
import { replaceKeymap, saveKeymap, stored$ } from "./store";
import { useSaving } from "./use-saving";

function Remap({ command, onClose }: { command: Command; onClose: () => void }): ReactNode {
  const [adding, setAdding] = useState(false);
  const [restoring, setRestoring] = useState(false);
  const { save, error } = useSaving(onClose);
  const keymap = keymap$.peek();
  const present = keysOf(command);
  const defaults = command.keys ?? [];
  const isLine = command.id.startsWith("line.");
  const restored = withKeys(keymap, command, defaults);
  const clashes = defaults.flatMap((binding) => clashesOf(restored, allCommands(), command, binding));
  if (restoring) {
    return (
      <Confirm
        title="Restore the default key"
        description={command.title}
        action="Take the key"
        look="primary"
        onConfirm={() => saveKeymap(withoutClashes(restored, allCommands(), clashes)).then(onClose)}
        onClose={() => setRestoring(false)}
      >
        <Clashes clashes={clashes} />
      </Confirm>
    );
  }
  const otherButtons = (
    <>
      {present.length > 0 && (
        <Button look="quiet" onClick={() => save(withKeys(keymap, command, []))}>
          {isLine ? "Delete line" : "Remove key"}
        </Button>
      )}
      {(command.id in keymap.keys || whyYielded(command) !== undefined) && (
        <Button look="quiet" onClick={() => (clashes.length > 0 ? setRestoring(true) : save(restored))}>
          Restore default
        </Button>
      )}
    </>
  );
  return (
    <KeyRecorder
      command={command}
      title="Change the key"
      description={command.title}
      assign={(freed, binding) => withKeys(freed, command, [...new Set([...(adding ? present : []), binding])])}
      otherButtons={otherButtons}
      onClose={onClose}
    >
      {present.length > 0 && !isLine && (
        <label className={row}>
          <input type="checkbox" checked={adding} onChange={(event) => setAdding(event.target.checked)} />
          Keep its present {present.length === 1 ? "key" : "keys"} too
        </label>
      )}
      {error && <Alert>{error}</Alert>}
    </KeyRecorder>
  );
}

export function ResetKeymap({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <Confirm
      title="Reset all keys"
      action="Reset"
      otherButtons={<Button onClick={exportKeymap}>Export first</Button>}
      onConfirm={() => replaceKeymap(DEFAULT_KEYMAP).then(onClose)}
      onClose={onClose}
    >
      Every key goes back to its default, and your stored keymap and saved lines are discarded.
    </Confirm>
  );
}

function entriesOf(keymap: Keymap, query: string, edit: (command: Command) => void): Entry[] {
  const all = allCommands();
  const matches = matcherFor(query);
  const found = all.filter((command) => matches(`${command.title} ${command.group} ${keysOf(command).join(" ")}`));
  const entries = found.map((command): Entry => {
    const rivals = conflictsOf(keymap, all, command).map((clash) => clash.command.title);
    return {
      id: command.id,
      group: rivals.length > 0 ? "Conflicts" : command.group,
      title: command.title,
      detail:
        rivals.length > 0 ? `with ${rivals.join(", ")}` : command.id in keymap.keys ? "changed" : whyYielded(command),
      bindings: keysOf(command),
      run: () => edit(command),
    };
  });
  return entries.sort((a, b) => Number(b.group === "Conflicts") - Number(a.group === "Conflicts"));
}

export function KeymapEditor(): ReactNode {
  const keymap = useValue(() => keymap$.get());
  const stored = useValue(() => stored$.get());
  const [query, setQuery] = useState("");
  const [step, setStep] = useState<Command | "import" | "reset">();
  const back = (): void => setStep(undefined);
  if (step === "import") return <ImportKeymap onClose={back} />;
  if (step === "reset") return <ResetKeymap onClose={back} />;
  if (step) return <Remap command={step} onClose={back} />;
  return (
    <Dialog
      title="Edit keys"
      width={680}
      onClose={closeOverlay}
      footer={
        <>
          <Button onClick={() => setStep("import")}>Import</Button>
          <Button onClick={exportKeymap}>Export</Button>
          <Button onClick={() => setStep("reset")}>Reset all</Button>
          <Button onClick={closeOverlay}>Close</Button>
        </>
      }
    >
      {stored.state === "damaged" && (
        <Alert look="warning" title="The default keys are in use, and those that trade are off">
          {stored.cause} Export gives you its text to mend. Nothing is saved over it until you choose Reset all.
        </Alert>
      )}
      <div className={css.finder}>
        <Picker
          label="Find a command"
          placeholder="Find a command, and press Enter to change its key…"
          text={query}
          onText={setQuery}
          entries={entriesOf(keymap, query, setStep)}
        />
      </div>
    </Dialog>
  );
}
