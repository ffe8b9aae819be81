import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { ApiKey } from "../../../../protocol/accounts/api-key";
import { revokeApiKey } from "../../../services/api-keys";
import { closeOverlay } from "../../../ui/dialogs/overlay";
import { Alert } from "../../../ui/feedback/Alert";
import { Button } from "../../../ui/controls/Button";
import { Dialog } from "../../../ui/dialogs/Dialog";
import { plain } from "../../../ui/display/format";
import { toast } from "../../../ui/toasts/toast";

export function RevokeApiKey({ apiKey: { id, name } }: { apiKey: ApiKey }): ReactNode {
  const { mutate, isPending, error } = useMutation({
    mutationFn: () => revokeApiKey(id),
    onSuccess() {
      closeOverlay();
      toast.success("API key revoked");
    },
  });
  return (
    <Dialog
      title="Revoke API key"
      onClose={closeOverlay}
      onSubmit={() => isPending || mutate()}
      footer={
        <>
          <Button onClick={closeOverlay}>Cancel</Button>
          <Button type="submit" look="danger">
            {isPending ? "Revoking..." : "Revoke key"}
          </Button>
        </>
      }
    >
      <p>Scripts that use “{plain(name)}” stop working at once. Orders that they have already sent are not undone.</p>
      {error && <Alert>{error.message}</Alert>}
    </Dialog>
  );
}
