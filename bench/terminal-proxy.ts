import { once } from "node:events";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { WebSocket, WebSocketServer } from "ws";
import type { ServerMessage } from "../protocol/socket";

/** Stands between a browser and the real server, so that messages can be added to the terminal's socket. */
export async function startTerminalProxy(serverUrl: string, passes: (message: ServerMessage) => boolean) {
  const proxy = createServer((asked, reply) => {
    const onward = request(serverUrl + asked.url, { method: asked.method, headers: asked.headers }, (answer) =>
      answer.pipe(reply.writeHead(answer.statusCode!, answer.headers)),
    );
    asked.pipe(onward).on("error", () => reply.destroy());
  });
  const terminals: WebSocket[] = [];
  new WebSocketServer({ server: proxy }).on("connection", (terminal, { url }) => {
    terminals.push(terminal);
    const server = new WebSocket(serverUrl.replace("http", "ws") + url);
    const opened = once(server, "open");
    terminal.on("message", (frame) => void opened.then(() => server.send(String(frame))));
    server.on("message", (frame) => passes(JSON.parse(String(frame))) && terminal.send(String(frame)));
    terminal.on("error", () => {}).on("close", () => server.terminate());
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`,
    send(message: ServerMessage) {
      if (terminals.length !== 1) throw new Error("The terminal reconnected, and may have missed messages");
      terminals[0]!.send(JSON.stringify(message));
    },
    close() {
      proxy.close();
      proxy.closeAllConnections();
    },
  };
}
