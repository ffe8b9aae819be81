import { useValue } from "@legendapp/state/react";
import { useMutation } from "@tanstack/react-query";
import { type KeyboardEvent, type ReactNode, useRef } from "react";
import type { Settings } from "../../../protocol/accounts/settings";
import { saveSettings } from "../../services/account/settings";
import { Alert } from "../../ui/feedback/Alert";
import { Button } from "../../ui/controls/Button";
import { toast } from "../../ui/toasts/toast";
import { BLANK_DRAFT, type Draft, isShown, readDraft } from "./draft";
import type { Form } from "./form";
import { FormControl } from "./FormControl";
import { Section } from "./Section";
import { drafts$, titleOf } from "./sections";
import * as css from "./settings.css";

interface Props {
  form: Form;
  settings: Settings;
  /** Sits above the fields. */
  children?: ReactNode;
}

/** One section, with its own Save. */
export function SettingsForm({ form, settings, children }: Props): ReactNode {
  const { name, description, fields } = form;
  const element = useRef<HTMLFormElement>(null);
  const draft = useValue(() => drafts$.get()[name] ?? BLANK_DRAFT);
  const { values, change, errors } = readDraft(form, draft, settings);
  const wrong = Object.keys(errors).length > 0;
  const differs = wrong || Object.keys(change).length > 0;
  const setDraft = (next: Draft): void => drafts$.set({ ...drafts$.peek(), [name]: next });

  const save = useMutation({
    async mutationFn() {
      await saveSettings({ [name]: change });
      // Whatever was typed while the save ran is still unsaved.
      if (drafts$.peek()[name] === draft) setDraft(BLANK_DRAFT);
    },
    onSuccess: () => toast.success("Settings updated", { id: "settings", description: form.saved }),
    onError: () => toast.error("Error updating settings", { id: "settings", description: form.failed }),
  });

  /** The footer's buttons are about to go, and must not take the focus with them. */
  function keepFocus(): void {
    if (document.activeElement?.closest(`.${css.footer}`)) element.current?.focus({ preventScroll: true });
  }

  function submit(): void {
    if (wrong) return element.current?.querySelector<HTMLElement>('[aria-invalid="true"]')?.focus();
    if (!differs || save.isPending) return;
    keepFocus();
    save.mutate();
  }

  function discard(): void {
    keepFocus();
    save.reset();
    setDraft(BLANK_DRAFT);
  }

  /** Browsers submit on Enter from an input, and not from a switch. */
  function saveFromSwitch(event: KeyboardEvent): void {
    if (event.key !== "Enter" || !differs || (event.target as Element).role !== "switch") return;
    event.preventDefault();
    submit();
  }

  return (
    <Section title={titleOf(name)} description={description}>
      {children}
      <form
        ref={element}
        className={css.form}
        tabIndex={-1}
        noValidate
        onKeyDown={saveFromSwitch}
        onSubmit={(event) => {
          event.preventDefault();
          submit();
        }}
      >
        {fields
          .filter((field) => isShown(field, values))
          .map((field) => (
            <div key={field.key} className={field.kind === "number" ? undefined : css.wide}>
              <FormControl
                field={field}
                saved={(settings[name] as typeof values)[field.key]}
                draft={draft}
                errors={errors}
                edit={({ picked, typed }) =>
                  setDraft({ picked: { ...draft.picked, ...picked }, typed: { ...draft.typed, ...typed } })
                }
              />
            </div>
          ))}
        {differs && save.error && (
          <div className={css.wide}>
            <Alert title="Not saved">{save.error.message}</Alert>
          </div>
        )}
        {(differs || save.isPending) && (
          <div className={css.footer}>
            <Button type="submit" look="primary" disabled={save.isPending}>
              {save.isPending ? "Saving..." : "Save"}
            </Button>
            <Button look="quiet" disabled={save.isPending} onClick={discard}>
              Discard
            </Button>
          </div>
        )}
      </form>
    </Section>
  );
}
