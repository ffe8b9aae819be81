import type { ReactElement } from "react";
import { flushSync } from "react-dom";
import type { Rule } from "../../../protocol/trading/rule";
import { openOverlay, overlay$ } from "../../ui/dialogs/overlay";
import { currentTarget, type Target } from "../../state/trading/target";
import { toast } from "../../ui/toasts/toast";
import * as css from "./Palette.css";
import { PaletteFrame } from "./PaletteFrame";

let loaded: typeof import("./PaletteDialog") | undefined;

/** The palette is left out of the first paint, and fetched straight after it. */
export async function loadPalette(): Promise<void> {
  loaded ??= await import("./PaletteDialog");
}

/** Captures typing until the palette has loaded. */
function standIn(early: { text: string; entered: boolean }, opener: Element | null): ReactElement {
  return (
    <PaletteFrame title="Loading" opener={opener}>
      <input
        className={css.input}
        aria-label="Search or trade"
        autoFocus
        defaultValue={early.text}
        onChange={({ target }) => Object.assign(early, { text: target.value, entered: false })}
        onKeyDown={({ key, nativeEvent }) => (early.entered = key === "Enter" && !nativeEvent.isComposing)}
      />
    </PaletteFrame>
  );
}

interface Opening {
  coinsOnly?: boolean;
  text?: string;
  cursor?: Target;
  /** The rule that the text is an edit of. */
  rule?: Rule;
}

/** Drawn and focused before it returns, so the very next key lands in its field. */
export function openPalette({ coinsOnly = false, text = "", cursor = currentTarget(), rule }: Opening = {}): void {
  const props = {
    coinsOnly,
    cursor,
    opener: document.activeElement,
    firstRule: rule,
    onSearchAll: () => openPalette(),
    onReopen: (text: string, rule: Rule | undefined) => openPalette({ text, rule }),
  };
  const early = { text, entered: false };
  const current = (): ReactElement =>
    loaded ? (
      <loaded.PaletteDialog key={String(coinsOnly)} firstText={early.text} {...props} />
    ) : (
      standIn(early, props.opener)
    );
  const first = current();
  flushSync(() => openOverlay(first));
  if (loaded) return;
  loadPalette().then(
    () => {
      if (overlay$.peek() !== first) return;
      flushSync(() => openOverlay(current()));
      if (early.entered)
        document.activeElement?.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
    },
    () => toast.error("The palette could not be loaded", { description: "Check the connection, and reload the page." }),
  );
}
