import { Check } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { strokeOf } from "../../commands/strokes";
import { Keys } from "../../ui/controls/Keys";
import { label, strong } from "../../ui/styles/text.css";
import { KeyedText } from "./KeyedText";
import * as css from "./Onboarding.css";

const LESSONS = [
  { binding: "j", title: "Move", text: "Down the list. [k] goes up; [h] and [l] change pane." },
  { binding: "enter", title: "Find the tokens", text: "On a post: lists the coins that cite it." },
  { binding: "b", title: "Buy", text: "Your quick buy, of the coin under the cursor." },
  { binding: "s s", title: "Sell", text: "All of it. [s 5] sells half." },
  { binding: "mod+k", title: "Everything else", text: "Search, trade or run any command by name." },
];

/** Ticks each key as it is tried. The list takes the focus, so that trying Enter presses no button. */
export function FiveKeys({ onFinish }: { onFinish: () => void }): ReactNode {
  const [tried, setTried] = useState<string[]>([]);
  const [list, setList] = useState<HTMLElement | null>(null);
  useEffect(() => list?.focus({ preventScroll: true }), [list]);
  useEffect(() => {
    let previous: string | null = null;
    const note = (event: KeyboardEvent): void => {
      const stroke = strokeOf(event);
      if (event.repeat || stroke === null || (stroke === "enter" && event.target !== list)) return;
      const lesson = LESSONS.find(({ binding }) => binding === stroke || binding === `${previous ?? ""} ${stroke}`);
      previous = stroke;
      if (!lesson) return;
      event.preventDefault();
      if (!tried.includes(lesson.binding)) setTried([...tried, lesson.binding]);
      else if (stroke === "enter") onFinish();
    };
    addEventListener("keydown", note);
    return () => removeEventListener("keydown", note);
  }, [list, tried, onFinish]);

  return (
    <ul ref={setList} className={css.keyList} style={{ outline: "none" }} tabIndex={-1} aria-label="The five keys">
      {LESSONS.map(({ binding, title, text }) => (
        <li key={binding} className={css.keyLine} data-tried={tried.includes(binding)}>
          <Keys binding={binding} />
          <div>
            <p className={strong}>{title}</p>
            <p className={label}>
              <KeyedText text={text} />
            </p>
          </div>
          {tried.includes(binding) && <Check size={18} className={css.tick} role="img" aria-label="Tried" />}
        </li>
      ))}
    </ul>
  );
}
