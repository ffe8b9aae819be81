import { expect, test } from "./support/fixtures";
import { KeptTab } from "./support/kept-tab";

test("the tab that a test hands on shows no trace of it", async ({ browser, mintwire: { url } }) => {
  const options = { viewport: { width: 800, height: 600 }, colorScheme: "light" } as const;
  const tab = new KeptTab(browser, url);
  const traces = `[localStorage.length, sessionStorage.length, document.cookie, innerWidth,
    matchMedia("(prefers-color-scheme: dark)").matches, "odd" in window]`;
  async function nextTest() {
    await tab.giveBack();
    const next = await tab.take(options);
    await next.goto(`${url}/icon.svg`);
    expect(await next.evaluate(traces)).toEqual([0, 0, "", 800, false, false]);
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

  await page.addInitScript("window.odd = true");
  expect(await nextTest()).not.toBe(page);
  await tab.close();
});

test("a browser may keep an asset, but not the page or a missing asset", async ({ request, mintwire: { url } }) => {
  const caching = async (path: string) => (await request.get(url + path)).headers()["cache-control"] ?? "";
  const [script] = /\/assets\/[\w-]+\.js/.exec(await (await request.get(url)).text())!;
  expect(await caching(script)).toContain("immutable");
  expect(await caching("/dashboard/tokens")).toContain("max-age=0");
  expect(await caching("/assets/gone.js")).not.toContain("max-age");
});
