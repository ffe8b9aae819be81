import { Pause, Play } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { Button } from "../../ui/controls/Button";
import { row } from "../../ui/styles/layout.css";
import { subheading } from "../PublicPage.css";
import { SampleExits, SamplePost, SampleRule, Samples } from "../samples/Samples";
import { SampleCoins, SampleJournal, SampleScores } from "../samples/SampleTables";
import * as css from "./Landing.css";

const SLIDE_MS = 4_000;
const FEATURES = [
  {
    title: "See the post first",
    text: "A live feed of the accounts that you choose, each post with its leading coin and its author's record.",
    Picture: SamplePost,
  },
  {
    title: "Tell the coin from its copies",
    text: "Every token that cites the post, with what its developer, snipers and top holders own.",
    Picture: SampleCoins,
  },
  {
    title: "Learn whose posts would have paid",
    text: "Each post's coins are recorded for an hour. Replay your trade over them, at your delay and after fees.",
    Picture: SampleScores,
  },
  {
    title: "Write a rule, and try it on paper",
    text: "One line buys on a post, a launch or a wallet. A paper wallet runs it on the live market, with no money.",
    Picture: SampleRule,
  },
  {
    title: "Let the server take your exits",
    text: "Stops, take-profits, and a sale if the post is deleted or the developer sells, with the tab closed too.",
    Picture: SampleExits,
  },
  {
    title: "Know what you really made",
    text: "The journal keeps each trade with its post and its exit, and adds up the results after every fee.",
    Picture: SampleJournal,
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
