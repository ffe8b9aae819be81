import type { Page, WebSocketRoute } from "@playwright/test";
import type { ServerMessage } from "../../../protocol/socket";

/** Stands between the page and the server's socket, to add what the practice net never sends. Call it before `goto`. */
export async function tapWire(page: Page, lets: (type: string) => boolean = () => true) {
  let wire: WebSocketRoute | undefined;
  await page.routeWebSocket(/\/api\/socket/, (socket) => {
    wire = socket;
    socket.connectToServer().onMessage((frame) => lets(JSON.parse(String(frame)).type) && socket.send(frame));
  });
  return (message: ServerMessage) => wire!.send(JSON.stringify(message));
}
