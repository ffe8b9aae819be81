import type { ReactNode } from "react";
import type { ApiKey } from "../../../../protocol/accounts/api-key";
import { revokeApiKey } from "../../../services/account/api-keys";
import { Confirm } from "../../../ui/dialogs/Confirm";
import { closeOverlay } from "../../../ui/dialogs/overlay";
import { plain } from "../../../ui/display/format";
import { toast } from "../../../ui/toasts/toast";

export function RevokeApiKey({ apiKey: { id, name } }: { apiKey: ApiKey }): ReactNode {
  async function revoke(): Promise<void> {
    await revokeApiKey(id);
    closeOverlay();
    toast.success("API key revoked");
  }
  return (
    <Confirm title="Revoke API key" action="Revoke key" pendingAction="Revoking..." onConfirm={revoke}>
      <p>Scripts that use “{plain(name)}” stop working at once. Orders that they have already sent are not undone.</p>
    </Confirm>
  );
}
