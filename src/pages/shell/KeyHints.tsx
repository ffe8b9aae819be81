import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import { applies } from "../../commands/command";
import { resolver } from "../../commands/keyboard";
import { commands, keysOf } from "../../commands/registry";
import { Keys } from "../../ui/Keys";
import * as css from "./StatusBar.css";

const SEQUENCE_NAMES: Partial<Record<string, string>> = { Trade: "sell…", Panes: "go to…", Wallets: "wallet…" };

/** The keys that apply now, or after the first key of a sequence, those that may follow. */
function currentHints(prefix: string | null): [stroke: string, hint: string][] {
  const hints = new Map<string, string>();
  for (const command of commands) {
    const [first = "", second] = keysOf(command)[0]?.split(" ") ?? [];
    if (!command.hint || first === "" || !applies(command)) continue;
    if (prefix === null) hints.set(first, second ? (SEQUENCE_NAMES[command.group] ?? "…") : command.hint);
    else if (first === prefix && second) hints.set(second, command.hint);
  }
  return [...hints];
}

export function KeyHints(): ReactNode {
  const prefix = useValue(() => resolver.prefix$.get());
  // As text, so that a price tick which changes no hint redraws nothing.
  const hints = JSON.parse(useValue(() => JSON.stringify(currentHints(resolver.prefix$.get())))) as [string, string][];
  return (
    <div className={css.hints}>
      {prefix && (
        <span className={css.hint}>
          <Keys binding={prefix} /> then
        </span>
      )}
      {hints.map(([stroke, hint]) => (
        <span key={stroke} className={css.hint}>
          <Keys binding={stroke} /> {hint}
        </span>
      ))}
    </div>
  );
}
