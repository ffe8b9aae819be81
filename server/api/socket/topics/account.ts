import { repeat, together } from "../../../../protocol/base/clock";
import type { Resource } from "../../../../protocol/socket";
import type { Topic } from "../topic";

const STATUS_MS = 1_000;
const SIGNED_OUT = 4_001;

export const accountTopic: Topic = (services, clients) => {
  const { wallets, settings, sessions, changes, clock } = services;
  const changed = (userId: string, resource: Resource): void =>
    clients.tell(userId, { type: "changed", data: { resource } });
  return {
    greet: (client) => client.send({ type: "status", data: services.status() }),
    handlers: {
      ping: ({ data }, client) => client.send({ type: "pong", data: { ...data, serverClock: clock.monotonic() } }),
    },
    stop: together(
      changes.listen(({ userId, resource }) => changed(userId, resource)),
      wallets.changed.listen((userId) => changed(userId, "wallets")),
      settings.changed.listen((userId) => changed(userId, "settings")),
      sessions.ended.listen((sessionId) => {
        for (const client of clients.all)
          if (client.caller.sessionId === sessionId) client.close(SIGNED_OUT, "Signed out");
      }),
      repeat(clock, STATUS_MS, () => clients.tellEveryone({ type: "status", data: services.status() })),
    ),
  };
};
