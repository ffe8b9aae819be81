import type { Page, WebSocketRoute } from "@playwright/test";
import type { ServerMessage } from "../../../protocol/socket";

/** Passes the real socket through, apart from the given types of message, which the test sends itself. */
export async function stageSocket(page: Page, ...withheld: ServerMessage["type"][]) {
  let client: WebSocketRoute | undefined;
  await page.routeWebSocket(/\/api\/socket/, (route) => {
    client = route;
    route.connectToServer().onMessage((frame) => {
      if (!withheld.includes(JSON.parse(String(frame)).type)) route.send(frame);
    });
  });
  return (message: ServerMessage | string) =>
    client?.send(typeof message === "string" ? message : JSON.stringify(message));
}

export const NO_AUTOMATION = {
  protections: [],
  resting: [],
  alerts: [],
  rules: [],
  haltedAt: null,
  lossLocked: false,
  realisedTodayLamports: "0",
  paper: { lossLocked: false, realisedTodayLamports: "0" },
};
