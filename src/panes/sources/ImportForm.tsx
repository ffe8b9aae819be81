import { FileUp } from "lucide-react";
import { type DragEvent, type KeyboardEvent, type ReactNode, useRef } from "react";
import { Button } from "../../ui/controls/Button";
import { Keys } from "../../ui/controls/Keys";
import { Dialog } from "../../ui/dialogs/Dialog";
import { closeOverlay } from "../../ui/dialogs/overlay";
import { Alert } from "../../ui/feedback/Alert";
import { classes } from "../../ui/styles/classes";
import { row, stack } from "../../ui/styles/layout.css";
import { clipped, muted } from "../../ui/styles/text.css";
import * as css from "./sources.css";
import type { ImportInput } from "./use-import";

interface Props {
  title: string;
  description: string;
  /** Of the box that is pasted into. */
  label: string;
  placeholder: string;
  fileKinds: string;
  input: ImportInput;
  /** Such as "3 accounts". Null while there is nothing to add. */
  toAdd: string | null;
  isAdding: boolean;
  problem: string | undefined;
  onAdd: () => void;
  /** The preview. */
  children: ReactNode;
}

/** A dialog that takes a pasted list or a file. */
export function ImportForm({ input, toAdd, isAdding, onAdd, children, ...texts }: Props): ReactNode {
  const { title, description, label, placeholder, fileKinds } = texts;
  const picker = useRef<HTMLInputElement>(null);
  const ready = toAdd !== null;
  const submit = (): void => {
    if (ready && !isAdding) onAdd();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    submit();
  };
  const onDrop = (event: DragEvent): void => {
    if (event.dataTransfer.files.length > 0) event.preventDefault();
    input.open(event.dataTransfer.files[0]);
  };
  const problem = input.error ?? texts.problem;

  return (
    <Dialog
      title={title}
      description={description}
      width={600}
      onClose={closeOverlay}
      onSubmit={submit}
      footer={
        <>
          <Button onClick={closeOverlay}>Cancel</Button>
          <Button type="submit" look="primary" disabled={!ready} aria-disabled={!ready || isAdding}>
            {isAdding ? "Adding..." : ready ? `Add ${toAdd}` : "Add"}
            <span className={css.keyHint} aria-hidden>
              <Keys binding="mod+enter" />
            </span>
          </Button>
        </>
      }
    >
      <div
        className={classes(stack, css.importBody)}
        onKeyDown={onKeyDown}
        onDragOver={(event) => event.preventDefault()}
        onDrop={onDrop}
      >
        <textarea
          className={css.pasted}
          aria-label={label}
          placeholder={placeholder}
          spellCheck={false}
          autoCapitalize="none"
          value={input.text}
          onChange={({ target }) => input.type(target.value)}
        />
        <div className={row}>
          <Button scale="small" onClick={() => picker.current?.click()}>
            <FileUp size={13} /> Choose a file
          </Button>
          <span className={classes(clipped, !input.file && muted)}>
            {input.file?.name ?? `or drop one: ${fileKinds}`}
          </span>
          <input
            ref={picker}
            type="file"
            hidden
            onChange={({ target }) => {
              input.open(target.files?.[0]);
              // So that the same file can be chosen again once it has been mended.
              target.value = "";
            }}
          />
        </div>
        {problem !== undefined && <Alert>{problem}</Alert>}
        {children}
      </div>
    </Dialog>
  );
}
