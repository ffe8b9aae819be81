import type { Browser, BrowserContextOptions, Disposable } from "@playwright/test";
import { forgetClockAndSockets, takeCacheSwitch } from "./playwright-internals";

/** A route whose pattern does not name the API may be meant for an asset, and would miss one that is in the cache. */
const API = /\bapi\b/;

/** Has `wrap` make each call of these methods. */
function wrapCalls(
  target: object,
  names: string[],
  wrap: (call: () => Promise<Disposable>, first: unknown) => unknown,
) {
  for (const name of names) {
    const method = Reflect.get(target, name).bind(target);
    Reflect.set(target, name, (...args: unknown[]) => wrap(() => method(...args), args[0]));
  }
}

async function openTab(browser: Browser, options: BrowserContextOptions) {
  const context = await browser.newContext(options);
  const page = await context.newPage();
  const tab = { page, setCache: takeCacheSwitch(page), cacheIsOn: true, scripts: [] as Disposable[], reusable: true };
  for (const target of [page, context]) {
    wrapCalls(target, ["addInitScript", "exposeBinding", "exposeFunction"], async (call) => {
      const script = await call();
      tab.scripts.push(script);
      return script;
    });
    wrapCalls(target, ["route"], async (call, pattern) => {
      const route = await call();
      tab.cacheIsOn &&= API.test(String(pattern));
      // The page itself answers this, so it also keeps the next key press from overtaking the route.
      await tab.setCache(tab.cacheIsOn);
      return route;
    });
  }
  /** For what `reset` does not undo. */
  function spoil(call: () => unknown) {
    tab.reusable = false;
    return call();
  }
  wrapCalls(page, ["addLocatorHandler", "setDefaultTimeout", "setExtraHTTPHeaders"], spoil);
  wrapCalls(context, ["routeWebSocket", "setExtraHTTPHeaders", "setOffline"], spoil);
  return tab;
}

type Tab = Awaited<ReturnType<typeof openTab>>;

async function reset(tab: Tab) {
  const { page, scripts } = tab;
  const context = page.context();
  for (const other of context.pages()) if (other !== page) await other.close();
  for (const target of [page, context]) {
    await target.unrouteAll({ behavior: "ignoreErrors" });
    // Each is an event emitter, though its type does not say so. Playwright needs these two listeners itself.
    for (const event of Reflect.apply(Reflect.get(target, "eventNames"), target, []))
      if (event !== "close" && event !== "crash") target.removeAllListeners(event);
  }
  for (const script of scripts.splice(0)) await script.dispose();
  tab.cacheIsOn = true;
  await tab.setCache(true);
  await forgetClockAndSockets(page);
  // Unlike with `goto`, this blank page keeps the app's origin, and so its process and its storage.
  await Promise.all([page.waitForURL("about:blank"), page.evaluate("location.replace('about:blank')")]);
  await page.evaluate("localStorage.clear(), sessionStorage.clear()");
  await context.clearCookies();
  await context.clearPermissions();
  await page.mouse.move(-1, -1);
}

/**
 * Hands one tab from test to test, because a new one must fetch and compile the app again. Playwright's own
 * `reuseContext` empties those caches.
 */
export class KeptTab {
  /** By the options that an open tab cannot change, such as its time zone. */
  private readonly tabs = new Map<string, Tab>();
  private taken = "";

  constructor(
    private readonly browser: Browser,
    private readonly origin: string,
  ) {}

  async take({ viewport, colorScheme, reducedMotion, permissions, ...fixed }: BrowserContextOptions) {
    this.taken = JSON.stringify(fixed);
    if (!this.tabs.has(this.taken)) this.tabs.set(this.taken, await openTab(this.browser, { ...fixed, viewport }));
    const { page } = this.tabs.get(this.taken)!;
    await page.setViewportSize(viewport!);
    await page.emulateMedia({ colorScheme, reducedMotion });
    if (permissions) await page.context().grantPermissions(permissions);
    return page;
  }

  async giveBack() {
    const tab = this.tabs.get(this.taken)!;
    if (tab.reusable && !tab.page.isClosed() && tab.page.url().startsWith(`${this.origin}/`)) return reset(tab);
    this.tabs.delete(this.taken);
    await tab.page.context().close();
  }

  async close() {
    for (const { page } of this.tabs.values()) await page.context().close();
  }
}
