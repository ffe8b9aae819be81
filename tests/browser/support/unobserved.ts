// Nobody watches or hears a test, and drawing its frames and mixing its sound in software would take about a tenth of its time.
import type { BrowserContext } from "@playwright/test";

/** For a screenshot's `style`. */
export const DRAWN = "html { opacity: 1 !important }";

/** Runs in the page. A transparent page is laid out, focused and clicked like any other, but has no pixels made. */
function hideAndMute() {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("html { opacity: 0 }");
  document.adoptedStyleSheets = [sheet];

  const toNoSpeaker = { sinkId: { type: "none" }, latencyHint: 1, sampleRate: 8_000 };
  window.AudioContext = class extends AudioContext {
    constructor() {
      super(toNoSpeaker);
    }
  };
}

export const leaveUnobserved = (context: BrowserContext) => context.addInitScript(hideAndMute);
