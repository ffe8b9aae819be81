import { useNavigate } from "@tanstack/react-router";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Button } from "../../ui/controls/Button";
import { pushRight, stack } from "../../ui/styles/layout.css";
import { muted, strong } from "../../ui/styles/text.css";
import { PublicPage } from "../PublicPage";
import { actions, heading, lead } from "../PublicPage.css";
import { SampleExits, SamplePost, Samples } from "../samples/Samples";
import { SampleCoins, SamplePositions } from "../samples/SampleTables";
import { FiveKeys } from "./FiveKeys";
import { KeyedText } from "./KeyedText";
import * as css from "./Onboarding.css";

const STEPS = [
  {
    title: "Platform Overview",
    summary: "Posts, tokens, positions and exits share one screen, and all of it works from the keyboard.",
    points: {
      "Start on paper":
        "A paper wallet trades the same market with no money. A real one's key is kept encrypted on this server.",
      "Exits that watch the post":
        "The server sells at your stop or target, or if the post is deleted, with the tab closed too.",
      "A journal that writes itself": "Every trade is kept with its post, and added up by author after every fee.",
    },
  },
  {
    title: "Twitter Feed & Token Analysis",
    summary: "Choose a post to see every token that was launched on it, updated as they trade.",
    points: {
      "Anyone can cite a post": "A link to a post does not mean that its author made the coin.",
      "Look at who holds it": "On a coin, [i] shows the share of its developer, top ten, bundles and snipers.",
      "Know the author": "Their score is your usual trade, replayed over their recorded posts at your delay.",
    },
  },
  {
    title: "Ready to Start",
    summary: "Five keys are enough to trade. Try them now: on this page they spend nothing.",
    points: {
      "A buy has no confirmation": "In the terminal, [b] buys at once. Set your amounts in Settings first.",
      "A new wallet has no exits": "Press [mod+k] and type “example exits” to guard each buy with a stop.",
      "A rule buys while you are away":
        "On a post, [a] writes one for the coins that its author names. You can replay it before you arm it.",
      "Where the rest is": "[g r] shows the authors' scores, [g j] your journal, and [?] every key.",
    },
  },
] as const;

export function Onboarding(): ReactNode {
  const [index, setIndex] = useState(0);
  const forward = useRef<HTMLButtonElement>(null);
  const navigate = useNavigate();
  const { title, summary, points } = STEPS[index] ?? STEPS[0];
  const last = index === STEPS.length - 1;
  const finish = (): void => void navigate({ to: "/dashboard/$", params: { _splat: "twitter-feed" } });

  useEffect(() => {
    scrollTo(0, 0);
    // Not autoFocus, which would scroll a phone past the text.
    if (index === 0) forward.current?.focus({ preventScroll: true });
  }, [index]);

  return (
    <PublicPage title={title} width={1_020}>
      <div className={stack}>
        <p className={muted}>
          Step {index + 1} of {STEPS.length}
        </p>
        <div
          className={css.track}
          role="progressbar"
          aria-label="Tour"
          aria-valuemin={0}
          aria-valuemax={STEPS.length}
          aria-valuenow={index + 1}
        >
          <div className={css.progress} style={{ width: `${(100 * (index + 1)) / STEPS.length}%` }} />
        </div>
      </div>
      <div className={css.step}>
        <div className={css.words} aria-live="polite">
          <h1 className={heading}>{title}</h1>
          <p className={lead}>{summary}</p>
          <dl className={css.points}>
            {Object.entries(points).map(([term, text]) => (
              <div key={term}>
                <dt className={strong}>{term}</dt>
                <dd className={muted}>
                  <KeyedText text={text} />
                </dd>
              </div>
            ))}
          </dl>
        </div>
        {last ? (
          <FiveKeys onFinish={finish} />
        ) : (
          <Samples>
            {index === 0 ? <SamplePositions /> : <SamplePost />}
            {index === 0 ? <SampleExits /> : <SampleCoins />}
          </Samples>
        )}
      </div>
      <div className={actions}>
        <Button scale="large" disabled={index === 0} onClick={() => setIndex(index - 1)}>
          Back
        </Button>
        {!last && (
          <Button look="quiet" scale="large" onClick={finish}>
            Skip
          </Button>
        )}
        <Button
          ref={forward}
          look="primary"
          scale="large"
          className={pushRight}
          onClick={last ? finish : () => setIndex(index + 1)}
        >
          {last ? "Open the terminal" : "Next"}
        </Button>
      </div>
    </PublicPage>
  );
}
