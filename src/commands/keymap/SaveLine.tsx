import type { ReactNode } from "react";
import { closeOverlay } from "../../ui/dialogs/overlay";
import { plain } from "../../ui/display/format";
import { nameOf } from "../../state/account";
import type { Command } from "../command";
import type { Plan } from "../order-line/plan";
import { replaceWord } from "../../../protocol/trading/line/words";
import { withLine } from "./changes";
import { KeyRecorder } from "./KeyRecorder";

const UNSAVED: Command = { id: "line.", title: "", group: "Trade", run: () => undefined };

export function SaveLine({ text, plan: { order, coin, legs } }: { text: string; plan: Plan }): ReactNode {
  // Tomorrow the ticker may belong to another coin, so the mint is what is saved.
  const line = (order.coin ? replaceWord(text, order.coin, coin.mint) : text).trim();
  const subject = order.coin ? `${plain(coin.symbol)} (${coin.mint})` : "the coin under the cursor";
  const walletIds = legs.map(({ wallet }) => wallet.id);
  const isOneWallet = order.wallets?.numbers !== "all" && legs.length === 1;
  const meant = {
    ...(order.wallets && (isOneWallet ? { walletId: walletIds[0] } : { walletIds })),
    preset: order.preset,
  };
  const payer = order.wallets
    ? legs.map(({ wallet }) => nameOf(wallet)).join(", ")
    : "the wallet of its highlighted position, or else the primary one";
  return (
    <KeyRecorder
      command={UNSAVED}
      title="Save the line to a key"
      description={`The key sends "${text.trim()}" with no preview, for ${subject}, from ${payer}.`}
      assign={(keymap, key) => withLine(keymap, { key, line, ...meant })}
      onClose={closeOverlay}
    />
  );
}
