import { type ReactNode, useMemo } from "react";
import { encode } from "uqr";
import { radius } from "../styles/theme.css";

const QUIET_ZONE = 4;

/** Black on white in both themes, since many scanners cannot read a code the other way round. */
export function QrCode({ text, label, size = 220 }: { text: string; label: string; size?: number }): ReactNode {
  const { modules, path } = useMemo(() => {
    const { data } = encode(text, { ecc: "M", border: QUIET_ZONE });
    const squares = data.flatMap((line, y) => line.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
    return { modules: data.length, path: squares.join("") };
  }, [text]);
  return (
    <svg
      role="img"
      aria-label={label}
      viewBox={`0 0 ${modules} ${modules}`}
      width={size}
      height={size}
      shapeRendering="crispEdges"
      style={{ alignSelf: "center", background: "#fff", borderRadius: radius.large }}
    >
      <path d={path} fill="#000" />
    </svg>
  );
}
