import type { Ending } from "./audit";
import { USER } from "./mortal-server";
import { levelsOf } from "./stop-audit";

/** No rule buys a coin twice or passes its max, every match is in its log, and only a deleted post sells. */
export async function* rulesKeepTheirWord({ engine, orders, ruleScenario, deletedPosts }: Ending) {
  const buys = orders.filter(({ action, status }) => action === "buy" && status === "filled");
  for (const { id, authors, max, lamports, mustLog } of ruleScenario.rules) {
    const mints = buys.flatMap(({ amount_in, mint }) => (amount_in === String(lamports) ? mint : [])).sort();
    if (new Set(mints).size < mints.length) yield `${id} bought a coin twice`;
    if (mints.length > max) yield `${id} passed its max of ${max}`;
    if (mints.length + mustLog.length === 0) continue;

    const log = await engine.rules.matches({ userId: USER }, id);
    const logged = log.flatMap(({ outcome, mint }) => (outcome === "bought" ? mint : [])).sort();
    if (logged.join() !== mints.join()) yield `${id} made ${mints.length} buys, and its log has ${logged.length}`;
    const subjects = log.map(({ postId, mint }) => (authors.length > 0 ? ruleScenario.firstIds.get(postId!) : mint));
    for (const subject of new Set(mustLog)) {
      const countIn = (all: unknown[]) => all.filter((one) => one === subject).length;
      if (countIn(subjects) < countIn(mustLog))
        yield `${id} met ${subject} ${countIn(mustLog)} times, and has ${countIn(subjects)} such matches in its log`;
    }
  }
  for (const sale of orders.filter(({ origin }) => origin === "exit")) {
    const wasDeleted = buys.some(
      ({ wallet_id, mint, post_id }) =>
        wallet_id === sale.wallet_id && mint === sale.mint && deletedPosts.has(post_id!),
    );
    if (!wasDeleted && levelsOf(sale).some(({ id }) => id === "post_deleted"))
      yield `${sale.trade_id} sold on a post that was never deleted`;
  }
}
