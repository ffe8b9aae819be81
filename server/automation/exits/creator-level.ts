import { type Cancel, together } from "../../../protocol/base/clock";
import type { Address } from "../../../protocol/solana/address";
import type { Heartbeat } from "../../chain/subscriptions/heartbeat";
import type { PositionStore } from "../../positions/position-store";
import { type CreatorProblem, CreatorWatch, type CreatorWatchParts } from "../creators/creator-watch";
import { awaitsCreatorSale } from "./decide-exits";
import type { ExitRunner, PositionExits } from "./exit-runner";

interface Parts extends CreatorWatchParts {
  runner: ExitRunner;
  positionStore: PositionStore;
  heartbeat: Heartbeat;
}

const PROBLEMS: Record<CreatorProblem, string> = {
  unknown: "This coin's creator is not known, so “Creator sold” cannot fire.",
  unreadable:
    "Tokens have left the creator's wallet, but the Solana node does not show how, so “Creator sold” cannot fire.",
};

/** Watches the creators of the coins whose positions have a "Creator sold" level armed. */
export function watchCreatorLevels(parts: Parts): Cancel {
  const { runner, positionStore, heartbeat } = parts;
  const waiting = (mint: Address): PositionExits[] =>
    runner.active(mint).filter(({ state }) => awaitsCreatorSale(state));

  const watch = new CreatorWatch(parts, {
    of: (mint) =>
      waiting(mint).map(({ state: { saved } }) => ({
        fromSlot: saved.creatorWatchedFrom,
        launchedBy: saved.launchedBy,
      })),
    onLookedUp(mint, launchedBy, cause) {
      const problem = cause && PROBLEMS[cause];
      const affected = waiting(mint).filter(({ state }) => state.creatorProblem !== problem);
      for (const exits of waiting(mint)) runner.dispatch(exits, { type: "creatorLookedUp", launchedBy, problem });
      for (const exits of affected) runner.markChanged(exits);
    },
    onSale(mint, slot) {
      for (const exits of waiting(mint)) {
        runner.dispatch(exits, { type: "creatorSold", slot });
        if (exits.state.saved.creatorSold) runner.markChanged(exits);
      }
    },
  });

  /** A sale counts from the position's buy, or from when the level was set, if that was later. */
  function checkLevel(exits: PositionExits, fromBuy: boolean): void {
    const { position, lastTradeSlot } = positionStore.get(exits.walletId, exits.mint);
    // A paper fill has no slot.
    const slot = fromBuy && lastTradeSlot > 0 ? lastTradeSlot : (heartbeat.slot ?? lastTradeSlot);
    runner.dispatch(exits, { type: "creatorWatchChecked", hasBought: Boolean(position?.bought), slot });
    watch.update(exits.mint);
  }

  for (const exits of runner.all()) checkLevel(exits, true);
  const known = new WeakSet(runner.all());
  return together(
    runner.changed.listen((exits) => {
      checkLevel(exits, !known.has(exits));
      known.add(exits);
    }),
    runner.removed.listen(({ mint }) => watch.update(mint)),
    watch.start(),
  );
}
