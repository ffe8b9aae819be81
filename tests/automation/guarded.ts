import type { Notice } from "../../protocol/notifications/notice";
import { toOrder } from "../../server/execution/order-store";
import { outsider } from "../support/outsider";
import { SOL, startRig } from "../support/rig";

export { stop, target } from "./levels";

/** A position of 1 SOL in a wallet that follows a strategy with these levels. */
export async function guarded(levels: object, amount = SOL, launch = {}) {
  const rig = await startRig();
  const { userId } = rig;
  const mint = rig.launch(launch);
  const notices: Notice[] = [];
  rig.engine.notices.listen((notice) => notice.kind !== "fill" && notice.kind !== "alert" && notices.push(notice));
  const strategy = await rig.engine.strategies.create(userId, { name: "Plan", ...levels });
  await rig.engine.strategies.assign(rig.wallet, strategy.id);
  await rig.buy(mint, amount);
  const state = async () => rig.engine.automation.stateOf(userId, await rig.engine.settings.of(userId));
  return {
    rig,
    mint,
    strategy,
    notices,
    state,
    outside: outsider(rig),
    bought: rig.tokensOnChain(mint),
    held: () => rig.tokensOnChain(mint),
    protection: async () => (await state()).protections[0]!,
    /** Automated orders, oldest first. */
    exits: async () =>
      (await rig.engine.orders.swapsOf(userId, 1_000))
        .filter(({ origin }) => origin !== "manual")
        .sort((a, b) => a.created_at.localeCompare(b.created_at) || a.trade_id.localeCompare(b.trade_id))
        .map(toOrder),
    async move(percent: number, thenMs = 1_000) {
      rig.world.drills.move({ mint, percent });
      await rig.clock.advance(thenMs);
    },
    loseSends(lost = true) {
      rig.node.intercept = (method, _, answer) => (lost && method === "sendTransaction" ? "lost" : answer());
    },
  };
}
