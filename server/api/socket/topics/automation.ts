import { repeat, together } from "../../../../protocol/base/clock";
import { attempt } from "../../../base/log";
import { Batch } from "../batch";
import type { Topic } from "../topic";

export const automationTopic: Topic = (services, clients) => {
  const { automation, portfolio, strategies, settings, changes, clock, log } = services;

  async function push(userId: string): Promise<void> {
    if (clients.of(userId).size === 0) return;
    const data = automation.stateOf(userId, await settings.of(userId));
    for (const client of clients.of(userId)) client.sendIfChanged({ type: "automation", data });
  }
  const batch = new Batch<string>(services, (userId) => void attempt(log, "push automations", push(userId)));

  return {
    greet: (client) => push(client.caller.userId),
    stop: together(
      batch.stop,
      ...[automation.changed, portfolio.changed, settings.changed].map((signal) =>
        signal.listen((userId) => batch.mark(userId)),
      ),
      strategies.changed.listen((userId) => {
        changes.emit({ userId, resource: "strategies" });
        changes.emit({ userId, resource: "wallets" });
      }),
      repeat(clock, 1_000, () => clients.userIds().forEach((userId) => batch.mark(userId))),
    ),
  };
};
