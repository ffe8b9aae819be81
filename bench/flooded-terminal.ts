import { startPracticeNet } from "../practice/practice-net";
import { systemClock } from "../protocol/base/clock";
import { enterTerminal, openBrowser, type Page, type WindowSize } from "./browser";
import { startLiveServer } from "./live-server";
import { startTradeFlood } from "./trade-flood";

export interface FloodedTerminal {
  net: Awaited<ReturnType<typeof startPracticeNet>>;
  flood: Awaited<ReturnType<typeof startTradeFlood>>;
  page: Page;
}

/** Measures a signed-in terminal whose server knows that many coins, with a flood of trades at hand. */
export async function withFloodedTerminal<Figures>(
  coins: number,
  measure: (terminal: FloodedTerminal) => Promise<Figures>,
  size?: WindowSize,
): Promise<Figures> {
  const net = await startPracticeNet({ port: 0, seed: 1, quiet: true, clock: systemClock });
  const [flood, browser] = await Promise.all([startTradeFlood(net), openBrowser(size)]);
  const server = await startLiveServer(net, { env: flood.env });
  async function requireEveryCoin() {
    const known = (await server.client.get("/coins/index")).length;
    if (known < coins) throw new Error(`The server knew only ${known} coins`);
  }
  try {
    await flood.launch(coins);
    await requireEveryCoin();
    await enterTerminal(browser.page, server.ownerLink);
    const figures = await measure({ net, flood, page: browser.page });
    await requireEveryCoin();
    return figures;
  } finally {
    await Promise.all([browser.close(), server.stop()]);
    await flood.stop();
    await net.close();
  }
}
