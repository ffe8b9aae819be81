import type { ReactNode } from "react";
import { Keys } from "../../ui/controls/Keys";

/** Draws each binding in square brackets, such as "[mod+k]", as keys. */
export function KeyedText({ text }: { text: string }): ReactNode {
  return text.split(/\[(.+?)\]/).map((part, index) => (index % 2 === 0 ? part : <Keys key={index} binding={part} />));
}
