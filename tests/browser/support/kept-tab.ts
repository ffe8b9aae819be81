import type { Browser, BrowserContextOptions, Page } from "@playwright/test";

/** Calls `onCall` when a test changes the tab in a way that `reset` does not undo. */
function watchLastingCalls(page: Page, onCall: () => void) {
  const scripts = ["addInitScript", "exposeBinding", "exposeFunction", "routeWebSocket", "setExtraHTTPHeaders"];
  const lasting: [object, string[]][] = [
    [page, [...scripts, "addLocatorHandler", "setDefaultTimeout"]],
    [page.context(), [...scripts, "grantPermissions", "newCDPSession", "on", "route", "setOffline"]],
    [page.clock, ["install", "fastForward", "pauseAt", "runFor", "setFixedTime", "setSystemTime"]],
  ];
  for (const [target, names] of lasting) {
    for (const name of names) {
      const method = Reflect.get(target, name).bind(target);
      Reflect.set(target, name, (...args: unknown[]) => {
        onCall();
        return method(...args);
      });
    }
  }
}

async function reset(page: Page, { viewport, colorScheme, reducedMotion }: BrowserContextOptions) {
  for (const other of page.context().pages()) if (other !== page) await other.close();
  await page.unrouteAll({ behavior: "ignoreErrors" });
  // Playwright's Page is an event emitter, though its type does not say so. It needs these two listeners itself.
  for (const event of Reflect.apply(Reflect.get(page, "eventNames"), page, []))
    if (event !== "close" && event !== "crash") page.removeAllListeners(event);
  // Unlike with `goto`, this blank page keeps the app's origin, and so its process and its storage.
  await Promise.all([page.waitForURL("about:blank"), page.evaluate("location.replace('about:blank')")]);
  await page.evaluate("localStorage.clear(), sessionStorage.clear()");
  await page.context().clearCookies();
  await page.mouse.move(-1, -1);
  await page.setViewportSize(viewport!);
  await page.emulateMedia({ colorScheme, reducedMotion });
}

/**
 * Hands one tab from test to test, because a new one must fetch and compile the app again. Playwright's own
 * `reuseContext` empties those caches.
 */
export class KeptTab {
  private tab?: { page: Page; options: BrowserContextOptions; reusable: boolean };

  constructor(
    private readonly browser: Browser,
    private readonly origin: string,
  ) {}

  async take(options: BrowserContextOptions) {
    if (JSON.stringify(this.tab?.options) !== JSON.stringify(options)) await this.close();
    if (!this.tab) {
      const page = await (await this.browser.newContext(options)).newPage();
      const tab = (this.tab = { page, options, reusable: true });
      watchLastingCalls(page, () => (tab.reusable = false));
    }
    return this.tab.page;
  }

  async giveBack() {
    const { page, options, reusable } = this.tab!;
    if (reusable && !page.isClosed() && page.url().startsWith(`${this.origin}/`)) await reset(page, options);
    else await this.close();
  }

  async close() {
    await this.tab?.page.context().close();
    this.tab = undefined;
  }
}
