import type { Page } from "./browser";

/**
 * Times keys from the event's own time to the end of the next frame's layout and paint, so the wait for that frame
 * counts. `shown` is an expression for what the frame shows.
 */
export async function timeKeys(page: Page, shown: string) {
  await page.evaluate(`addEventListener("keydown", ({ timeStamp }) => {
    window.drawn = new Promise((resolve) => requestAnimationFrame(() => {
      const shown = ${shown};
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve({ shown, took: performance.now() - timeStamp });
      port2.postMessage(0);
    }));
  }, true)`);
  return async (stroke: string, expected: string) => {
    await page.press(stroke);
    const drawn = await page.evaluate<{ shown?: string; took: number }>("window.drawn");
    if (drawn.shown !== expected) throw new Error(`The timed frame showed "${drawn.shown}" and not "${expected}"`);
    return drawn.took;
  };
}
