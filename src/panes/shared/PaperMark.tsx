import type { ReactNode } from "react";
import { chip } from "../../ui/controls/controls.css";

/** For a row that may be too narrow to name its wallet. */
export function PaperMark({ of: { paper } }: { of: { paper: boolean } }): ReactNode {
  return paper && <span className={chip({ look: "accent" })}>Paper</span>;
}
