import { expect, test } from "./support/fixtures";
import { KeptTab } from "./support/kept-tab";

test("the tab that a test hands on shows no trace of it", async ({ browser, mintwire: { url } }) => {
  const options = { viewport: { width: 800, height: 600 }, colorScheme: "light" } as const;
  const tab = new KeptTab(browser, url);
  const traces = `[localStorage.length, sessionStorage.length, document.cookie, innerWidth,
    matchMedia("(prefers-color-scheme: dark)").matches, "odd" in window, Date.now() > 0,
    String(WebSocket).includes("native code")]`;
  async function nextTest() {
    await tab.giveBack();
    const next = await tab.take(options);
    await next.goto(`${url}/icon.svg`);
    expect(await next.evaluate(traces)).toEqual([0, 0, "", 800, false, false, true, true]);
    expect(
      await next.evaluate(`navigator.permissions.query({ name: "clipboard-read" }).then(({ state }) => state)`),
    ).not.toBe("granted");
    return next;
  }

  const page = await tab.take(options);
  await page.goto(`${url}/icon.svg`);
  await page.evaluate(`localStorage.a = sessionStorage.a = document.cookie = "a=1"`);
  await page.setViewportSize({ width: 400, height: 600 });
  await page.emulateMedia({ colorScheme: "dark" });
  await page.route("**", (route) => route.abort());
  const heard: string[] = [];
  page.on("request", (request) => heard.push(request.url()));
  expect(await nextTest()).toBe(page);
  expect(heard).toEqual([]);

  for (const round of ["first", "second"]) {
    await page.addInitScript("window.odd = true");
    await page.clock.setFixedTime(0);
    await page.context().grantPermissions(["clipboard-read"]);
    await page.routeWebSocket("**", (socket) => socket.send(round));
    await page.reload();
    const firstMessage = `new Promise((resolve) => (new WebSocket("/").onmessage = ({ data }) => resolve(data)))`;
    expect(await page.evaluate(firstMessage)).toBe(round);
    expect(await nextTest()).toBe(page);
  }

  await page.setExtraHTTPHeaders({ odd: "true" });
  expect(await nextTest()).not.toBe(page);
  await tab.close();
});

test("a browser may keep an asset, but not the page or a missing asset", async ({ page, mintwire: { url } }) => {
  const { request } = page;
  await page.goto(`${url}/icon.svg`);
  const caching = async (path: string) => (await request.get(url + path)).headers()["cache-control"] ?? "";
  const [script] = /\/assets\/[\w-]+\.js/.exec(await (await request.get(url)).text())!;
  expect(await caching(script)).toContain("immutable");
  expect(await caching("/dashboard/tokens")).toContain("max-age=0");
  expect(await caching("/assets/gone.js")).not.toContain("max-age");
});
