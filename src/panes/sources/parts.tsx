import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { instanceQuery } from "../../services/queries";
import { chip } from "../../ui/controls/controls.css";
import * as css from "./sources.css";
import type { Label } from "./labels";

export function StateChip({ label: [text, look] }: { label: Label }): ReactNode {
  return <span className={chip({ look })}>{text}</span>;
}

interface BarProps {
  role: "meter" | "progressbar";
  label: string;
  value: number;
  most: number;
  text: string;
}

export function Bar({ role, label, value, most, text }: BarProps): ReactNode {
  const percent = most > 0 ? Math.min(100, (100 * value) / most) : 100;
  return (
    <div className={css.track} role={role} aria-label={label} aria-valuenow={Math.round(percent)} aria-valuetext={text}>
      <div className={css.fill} style={{ width: `${percent}%` }} />
    </div>
  );
}

export const useIsPractice = (): boolean => useQuery(instanceQuery).data?.mode === "practice";
