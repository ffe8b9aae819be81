import type { Page } from "@playwright/test";
import { enterPractice } from "../../support/api-client";
import { expect, type Mintwire, press } from "./fixtures";

export const palette = (page: Page) => page.getByRole("dialog", { name: /Command palette|Find a token/ });
export const highlighted = (page: Page) => page.getByRole("dialog").getByRole("option", { selected: true });
export const preview = (page: Page) => page.getByRole("region", { name: "Order preview" });

/** Enters the text at once, as a paste does: each key would draw the palette again. */
export async function typeInPalette(page: Page, text: string) {
  await press(page, "Control+k");
  await page.locator("input[role=combobox]:focus").waitFor();
  await page.keyboard.insertText(text);
}

export async function choose(page: Page, text: string, shown: string | RegExp = new RegExp(text, "i")) {
  await typeInPalette(page, text);
  await expect(highlighted(page)).toContainText(shown);
  await press(page, "Enter");
}

export async function previewed(page: Page) {
  await expect(preview(page)).toHaveAttribute("aria-busy", "false");
}

export async function sendLine(page: Page, line: string) {
  await typeInPalette(page, line);
  await previewed(page);
  await press(page, "Enter");
  await expect(palette(page)).toBeHidden();
}

/** Every trade request that the page sends. Call it before the page opens its socket. */
export function watchTrades(page: Page) {
  const trades: Record<string, unknown>[] = [];
  page.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) => {
      const { method, data } = JSON.parse(String(payload));
      if (method === "trade") trades.push(data);
    }),
  );
  return trades;
}

/** The practice trader's API, and a way to launch a coin that returns once the server knows it. */
export async function backstage({ url, drill }: Mintwire) {
  const api = await enterPractice(url);
  async function launch(symbol: string): Promise<string> {
    const { mint } = await drill("launch", { symbol });
    await expect.poll(async () => JSON.stringify(await api.get("/coins/index"))).toContain(mint);
    return mint;
  }
  const statuses = async () => (await api.get("/orders")).map(({ status }: { status: string }) => status);
  return { api, launch, statuses };
}
