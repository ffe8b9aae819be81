import { Search } from "lucide-react";
import type { ComponentProps, KeyboardEvent, ReactNode } from "react";
import * as css from "./toolbar.css";

/** Enter and the down arrow both mean "take me to the matches". */
const asksForMatches = (event: KeyboardEvent): boolean =>
  (event.key === "Enter" || event.key === "ArrowDown") && !event.nativeEvent.isComposing;

interface Props extends Omit<ComponentProps<"input">, "className" | "onKeyDown"> {
  goToMatches: () => void;
}

export function SearchBox({ goToMatches, ...input }: Props): ReactNode {
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!asksForMatches(event)) return;
    event.preventDefault();
    goToMatches();
  };
  return (
    <label className={css.search}>
      <Search size={12} aria-hidden />
      <input className={css.input} autoComplete="off" spellCheck={false} onKeyDown={onKeyDown} {...input} />
    </label>
  );
}
