import { expect, onTestFinished, test } from "vitest";
import { buildApp } from "../../server/api/app";
import { unreachable } from "../support/in-process-node";
import { startRig } from "../support/rig";

test("a watched coin is unread while the node is away, and then either fills in or is said to be gone", async () => {
  const rig = await startRig();
  const mint = rig.launch();
  const gone = rig.wallet.address;
  const { intercept } = rig.node;
  await rig.restart(async () => void (rig.node.intercept = () => Promise.reject(unreachable())));
  const app = await buildApp(rig.engine, { ownNames: [] });
  onTestFinished(() => app.close());
  const messages = [];
  const socket = app.attachSocket(
    { userId: rig.userId },
    { send: (text) => messages.push(JSON.parse(text)), close() {} },
  );
  const latest = () => messages.findLast(({ type }) => type === "token_refresh");

  socket.receive(JSON.stringify({ method: "subscribe", data: { mints: [mint, gone] } }));
  await rig.clock.advance(8_000);
  expect(latest()).toMatchObject({ data: [], missing: [mint, gone].map((mint) => ({ mint, reason: null })) });

  rig.node.intercept = intercept;
  await rig.clock.advance(30_000);
  expect(latest()).toMatchObject({ data: [{ mint }], missing: [{ mint: gone, reason: expect.any(String) }] });
});
