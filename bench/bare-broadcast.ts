import type { AddressInfo } from "node:net";
import { WebSocketServer } from "ws";

// The baseline: the broadcast from ws's own README, with nothing else in the process.
const server = new WebSocketServer({ host: "127.0.0.1", port: 0, perMessageDeflate: false }, () =>
  process.send!((server.address() as AddressInfo).port),
);
process.on("message", (text: string) => {
  for (const client of server.clients) client.send(text);
});
process.on("disconnect", () => process.exit());
