import type { ReactNode } from "react";
import type { Mode } from "../../../protocol/instance/instance";
import { code } from "../../ui/styles/text.css";

export function OwnerLinkCommand({ mode }: { mode: Mode }): ReactNode {
  return <code className={code}>mintwire owner-link{mode === "practice" && " --practice"}</code>;
}
