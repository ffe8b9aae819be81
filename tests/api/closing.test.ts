import { once } from "node:events";
import { connect } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { startStack } from "../support/stack";

test("a terminal that reconnects while the server closes is refused, and does not hold it open", async () => {
  const { url, signIn, close } = await startStack();
  const client = await signIn("ada");
  const [quick, slow] = await Promise.all([client.socket(), client.socket()]);
  const late = connect({ host: "127.0.0.1", port: Number(new URL(url).port), allowHalfOpen: true });
  onTestFinished(() => void late.destroy());
  await once(late, "connect");
  // The server waits for this socket to answer its goodbye, which leaves time to reconnect.
  slow.socket.pause();

  let closed = false;
  void close().then(() => (closed = true));
  await once(quick.socket, "close");
  late.write("GET /api/socket HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n");
  expect(String(await once(late, "data"))).toMatch(/^HTTP\/1.1 503/);
  slow.socket.resume();
  await expect.poll(() => closed).toBe(true);
});
