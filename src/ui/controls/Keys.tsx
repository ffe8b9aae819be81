import type { ReactNode } from "react";
import * as css from "./controls.css";

const onApple = typeof navigator !== "undefined" && /Mac|iPhone|iPad/.test(navigator.userAgent);

const NAMES: Partial<Record<string, string>> = {
  mod: onApple ? "⌘" : "Ctrl",
  alt: onApple ? "⌥" : "Alt",
  shift: "Shift",
  enter: "Enter",
  escape: "Esc",
  home: "Home",
  end: "End",
  pageup: "PgUp",
  pagedown: "PgDn",
  space: "Space",
  delete: "Del",
  backspace: "Backspace",
  tab: "Tab",
  arrowup: "↑",
  arrowdown: "↓",
  arrowleft: "←",
  arrowright: "→",
};

function capOf(stroke: string): string {
  const parts = stroke.split(/\+(?=.)/);
  return parts.map((part) => NAMES[part] ?? (parts.length > 1 ? part.toUpperCase() : part)).join(" ");
}

/** Shows a binding such as "mod+k" or "s 5". */
export function Keys({ binding }: { binding: string }): ReactNode {
  return (
    <span className={css.keys}>
      {binding.split(" ").map((stroke, index) => (
        <kbd key={index} className={css.keyCap}>
          {capOf(stroke)}
        </kbd>
      ))}
    </span>
  );
}
