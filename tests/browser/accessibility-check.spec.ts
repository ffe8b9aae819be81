import { expect, test } from "@playwright/test";
import { expectAccessible } from "./support/accessibility";
import { leaveUnobserved } from "./support/unobserved";

test("the accessibility check fails text that has passed before once its ground changes, in either theme", async ({
  page,
}) => {
  await leaveUnobserved(page.context());
  await page.goto("data:text/html,");
  async function check(style: string, more = "") {
    const body = `<main><div><p>Some words</p></div>${more}</main>`;
    await page.setContent(`<html lang="en" class="dark light"><title>Page</title><style>${style}</style>${body}`);
    await expect(page.locator("html")).toHaveCSS("opacity", "0");
    await expectAccessible(page);
  }
  await check("");
  await expect(check("main { background: #222 }")).rejects.toThrow(/dark theme[^]*color-contrast/);
  await expect(check("@media (prefers-color-scheme: light) { main { opacity: 0.2 } }")).rejects.toThrow(
    /light theme[^]*color-contrast/,
  );
  // The first text of this style cannot be measured, since it is out of sight.
  await expect(check("i { color: #ddd }", "<i hidden>One</i><i>Two</i>")).rejects.toThrow(/color-contrast/);
  await expect(check("", "<button></button>")).rejects.toThrow(/button-name/);
});
