import { useValue } from "@legendapp/state/react";
import { Volume2 } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { enableSound, playSound, soundState$ } from "../../services/notifications/sound";
import { settings$ } from "../../state/account";
import { Button } from "../../ui/controls/Button";
import { grow } from "../../ui/styles/layout.css";
import * as css from "./SoundBanner.css";

const BANNER_DELAY_MS = 2_000;

/** An iPad calls itself a Mac. */
function isMobile({ userAgent, maxTouchPoints }: Navigator): boolean {
  return /iPhone|iPad|iPod|Android/i.test(userAgent) || (userAgent.includes("Macintosh") && maxTouchPoints > 1);
}

/** On a phone: a hint while the sound is locked, which grows into a banner if it stays so. */
export function SoundBanner(): ReactNode {
  const state = useValue(() => soundState$.get());
  const wanted = useValue(() => settings$.get()?.twitterFeed.soundNotificationsEnabled ?? false);
  const [waited, setWaited] = useState(false);
  const [dismissed, setDismissed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setWaited(true), BANNER_DELAY_MS);
    return () => clearTimeout(timer);
  }, []);
  if (!isMobile(navigator) || !wanted || dismissed || state === "ready") return null;

  function enable(): void {
    setDismissed(true);
    void enableSound().then(() => playSound("post"));
  }
  return (
    <aside className={waited ? css.banner : css.hint} aria-label="Sound" data-sound-banner>
      <Volume2 size={16} />
      <p className={grow} role="status">
        {state === "locked"
          ? "Tap anywhere to enable sound notifications"
          : "Sound notifications are being initialized..."}
      </p>
      {waited && (
        <>
          <Button look="quiet" onClick={() => setDismissed(true)}>
            Skip
          </Button>
          <Button look="primary" onClick={enable}>
            Enable Sound
          </Button>
        </>
      )}
    </aside>
  );
}
