import { type ReactNode, useState } from "react";
import { layoutsStored } from "../../services/account/layout-store";
import { activeLayout, editLayouts, layoutNames, layouts$, shownRoot } from "../../state/layout/layout";
import { changed, cleanName, nameFault, savedAs } from "../../state/layout/saved-layouts";
import { closeOverlay } from "../../ui/dialogs/overlay";
import { Button } from "../../ui/controls/Button";
import { Dialog } from "../../ui/dialogs/Dialog";
import { Field } from "../../ui/forms/Field";
import { toast } from "../../ui/toasts/toast";

export function NameDialog({ use }: { use: "save" | "rename" }): ReactNode {
  const [current] = useState(() => activeLayout().name);
  const [typed, setTyped] = useState(current);
  const [error, setError] = useState<string>();
  const submit = (): void => {
    const layouts = layouts$.peek();
    const name = cleanName(typed);
    const fault = nameFault(layouts, current, name, use);
    if (fault) return setError(fault);
    closeOverlay();
    if (use === "rename")
      return editLayouts(
        changed(layouts, current, (layout) => ({ ...layout, name })),
        name,
      );
    editLayouts(savedAs(layouts, current, name, shownRoot()), name);
    void layoutsStored().then((stored) => {
      const description = `${name} is layout ${layoutNames().indexOf(name) + 1}.`;
      if (stored) toast.success("Layout saved", { id: "layout", description });
      else toast.warning("Layout kept in this tab", { id: "layout", description });
    });
  };
  return (
    <Dialog
      title={use === "save" ? "Save layout" : "Rename layout"}
      onClose={closeOverlay}
      onSubmit={submit}
      footer={
        <>
          <Button onClick={closeOverlay}>Cancel</Button>
          <Button type="submit" look="primary">
            {use === "save" ? "Save" : "Rename"}
          </Button>
        </>
      }
    >
      <Field
        label="Layout name"
        hint={use === "save" && `A new name makes a new layout, and leaves ${current} as it was.`}
        value={typed}
        error={error}
        onChange={(text) => {
          setTyped(text);
          setError(undefined);
        }}
      />
    </Dialog>
  );
}
