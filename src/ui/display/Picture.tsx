import { type ReactNode, useState } from "react";
import * as css from "./Picture.css";

interface Props {
  src: string | null;
  /** Shown when there is no picture, or it will not load. */
  initials: string;
  size: number;
  shape?: "round" | "square";
}

export function Picture({ src, initials, size, shape = "square" }: Props): ReactNode {
  const [brokenSrc, setBrokenSrc] = useState<string | null>(null);
  const shared = { className: css.picture({ shape }), style: { width: size, height: size, fontSize: size * 0.4 } };
  if (!src || src === brokenSrc)
    return (
      <span {...shared} aria-hidden>
        {initials}
      </span>
    );
  return <img {...shared} src={src} alt="" referrerPolicy="no-referrer" onError={() => setBrokenSrc(src)} />;
}

export const firstLetters = (text: string, count: number): string =>
  Array.from(text).slice(0, count).join("").toUpperCase();
