import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import { useBinding } from "../../commands/controls/CommandKeys";
import { type Hint, hintsAfter, promptAfter } from "../../commands/hints";
import { heldText$, textIsKept$ } from "../../commands/held-keys";
import { resolver } from "../../commands/keyboard";
import { offer$ } from "../../commands/trades";
import { Keys } from "../../ui/controls/Keys";
import { strong } from "../../ui/styles/text.css";
import * as css from "./KeyHints.css";

function Hints({ hints }: { hints: Hint[] }): ReactNode {
  return hints.map(([stroke, hint]) => (
    <span key={stroke} className={css.hint}>
      <Keys binding={stroke} /> {hint}
    </span>
  ));
}

/** What the next key would spend. An offer is shown here as well, since a later toast may cover its own. */
function Prompt(): ReactNode {
  const question = useValue(() => promptAfter(resolver.prefix$.get()));
  const offer = useValue(() => offer$.get());
  const offerKey = useBinding(offer?.command ?? "");
  const offerHints: Hint[] = offer && offerKey ? [[offerKey, offer.label]] : [];
  const answers: Hint[] = [
    ["enter", "confirm"],
    ["escape", "cancel"],
  ];
  if (!question && offerHints.length === 0) return null;
  return (
    <div className={css.prompt} role="alert">
      <span className={strong}>{question ?? offer?.summary}</span>
      <Hints hints={question ? answers : offerHints} />
    </div>
  );
}

/** Shown only once something is typed, since a field usually arrives within a frame. */
function HeldKeys(): ReactNode {
  const kept = useValue(() => textIsKept$.get());
  if (!useValue(() => Boolean(heldText$.get()))) return null;
  return (
    <div className={css.prompt} role="status">
      <span className={strong}>
        {kept ? "Still loading. What you type is kept." : "That key did nothing: the paste is not done yet."}
      </span>
      <Hints hints={[["escape", "cancel"]]} />
    </div>
  );
}

export function KeyHints(): ReactNode {
  const prefix = useValue(() => resolver.prefix$.get());
  // As text, so that a price tick which changes no hint redraws nothing.
  const hints = JSON.parse(useValue(() => JSON.stringify(hintsAfter(resolver.prefix$.get())))) as Hint[];
  return (
    <div className={css.place}>
      <div className={prefix ? css.following : css.hints}>
        <Hints hints={prefix ? [[prefix, "then"]] : []} />
        <Hints hints={hints} />
      </div>
      <Prompt />
      <HeldKeys />
    </div>
  );
}
