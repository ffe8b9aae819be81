import type { ReactNode } from "react";
import { row } from "../styles/layout.css";

export function Brand({ size = 20 }: { size?: number }): ReactNode {
  return (
    <span className={row} style={{ flexShrink: 0, fontSize: size * 0.72, fontWeight: 650, letterSpacing: "-0.01em" }}>
      <img src="/icon.svg" alt="" width={size} height={size} />
      Mintwire
    </span>
  );
}
