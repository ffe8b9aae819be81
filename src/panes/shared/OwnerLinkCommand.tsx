import type { ReactNode } from "react";
import type { Mode } from "../../../protocol/instance";
import { code } from "../../pages/PublicPage.css";

export function OwnerLinkCommand({ mode }: { mode: Mode }): ReactNode {
  return <code className={code}>mintwire owner-link{mode === "practice" && " --practice"}</code>;
}
