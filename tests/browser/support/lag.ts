import type { BrowserContext } from "@playwright/test";

/** Runs in the page, ahead of any fake clock, so its timers are the real ones. */
function slowPage(mostMs: number) {
  const [later, now] = [setTimeout.bind(window), performance.now.bind(performance)];
  const work = () => {
    for (const end = now() + (Math.random() * mostMs) / 8; now() < end;);
    later(work, (Math.random() * mostMs) / 4);
  };
  work();

  window.WebSocket = class extends WebSocket {
    constructor(...args: ConstructorParameters<typeof WebSocket>) {
      super(...args);
      let delivered: Promise<unknown> = Promise.resolve();
      const delay = (event: Event) => {
        if (!event.isTrusted) return;
        event.stopImmediatePropagation();
        const due = new Promise((resolve) => later(resolve, Math.random() * mostMs));
        const copy = Reflect.construct(event.constructor, [event.type, event]);
        delivered = delivered.then(() => due).then(() => this.dispatchEvent(copy));
      };
      this.addEventListener("message", delay);
      this.addEventListener("close", delay);
    }
  };
}

/** Makes the page fall behind the server and the test, as on a busy machine, to show up steps that race it. */
export async function lag(context: BrowserContext, mostMs: number) {
  await context.addInitScript(slowPage, mostMs);
  await context.route("**", async (route) => {
    await new Promise((resolve) => setTimeout(resolve, Math.random() * mostMs));
    await route.fallback();
  });
}
