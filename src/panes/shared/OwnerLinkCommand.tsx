import type { ReactNode } from "react";
import type { Instance } from "../../../protocol/instance/instance";
import { code } from "../../ui/styles/text.css";

export function OwnerLinkCommand({ instance: { mode, command } }: { instance: Instance }): ReactNode {
  return (
    <code className={code}>
      {command} owner-link{mode === "practice" && " --practice"}
    </code>
  );
}
