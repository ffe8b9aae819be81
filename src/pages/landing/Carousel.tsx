import { Pause, Play } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { Button } from "../../ui/controls/Button";
import { row } from "../../ui/styles/layout.css";
import { subheading } from "../PublicPage.css";
import { SampleCoins, SampleExits, SamplePosition, SamplePost, Samples } from "../samples/Samples";
import * as css from "./Landing.css";

const SLIDE_MS = 4_000;
const FEATURES = [
  {
    title: "See the post first",
    text: "A live feed of the accounts that move markets, filtered by followers, replies and your own blacklist.",
    Picture: SamplePost,
  },
  {
    title: "Tell the coin from its copies",
    text: "Every token that cites the post, with what its developer, snipers and top holders own.",
    Picture: SampleCoins,
  },
  {
    title: "Know what you really made",
    text: "A holding is worth what selling it now would return. Profit is shown after every fee.",
    Picture: SamplePosition,
  },
  {
    title: "Let the server take your exits",
    text: "A stop-loss and up to five take-profit levels, which keep working with the tab closed.",
    Picture: SampleExits,
  },
];

export function Carousel(): ReactNode {
  const [shown, setShown] = useState(0);
  const [paused, setPaused] = useState(false);
  useEffect(() => {
    if (paused) return;
    const timer = setInterval(() => setShown((index) => (index + 1) % FEATURES.length), SLIDE_MS);
    return () => clearInterval(timer);
  }, [paused]);

  function choose(index: number): void {
    setShown(index);
    setPaused(true);
  }

  return (
    <section className={css.carousel} aria-roledescription="carousel" aria-label="Features">
      <div className={css.slides} aria-live={paused ? "polite" : "off"}>
        {FEATURES.map(({ title, text, Picture }, index) => (
          <div key={title} className={css.slide} aria-hidden={index !== shown}>
            <h2 className={subheading}>{title}</h2>
            <p className={css.slideText}>{text}</p>
            <Samples>
              <Picture />
            </Samples>
          </div>
        ))}
      </div>
      <div className={row}>
        {FEATURES.map(({ title }, index) => (
          <button
            key={title}
            type="button"
            className={css.dot}
            aria-label={title}
            aria-current={index === shown}
            onClick={() => choose(index)}
          />
        ))}
        <Button look="quiet" scale="small" aria-label={paused ? "Play" : "Pause"} onClick={() => setPaused(!paused)}>
          {paused ? <Play size={14} /> : <Pause size={14} />}
        </Button>
      </div>
    </section>
  );
}
