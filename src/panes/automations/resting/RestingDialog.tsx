import { useValue } from "@legendapp/state/react";
import { nanoid } from "nanoid";
import { type ComponentProps, type ReactNode, useState } from "react";
import { shortAddress } from "../../../../protocol/solana/address";
import type { RestingRequest } from "../../../../protocol/trading/automation";
import { solToLamports, SOL_DECIMALS, toDecimalText } from "../../../../protocol/solana/money";
import type { Side } from "../../../../protocol/trading/order";
import { nameOf, settingsOrDefaults } from "../../../state/account";
import { coins } from "../../../state/coins";
import { positionIn } from "../../../state/trading/positions";
import type { Target } from "../../../state/trading/target";
import { Alert } from "../../../ui/feedback/Alert";
import { Choice } from "../../../ui/forms/Select";
import { Field } from "../../../ui/forms/Field";
import { compactUsd, plain, signedPercent } from "../../../ui/display/format";
import { ActionDialog } from "../ActionDialog";
import { placeResting } from "../actions";
import { durationText } from "../../../../protocol/text/duration";
import { termsOfPreset } from "../../../commands/trades";
import * as css from "../forms.css";
import { readResting, type RestingTexts } from "./resting-form";
import { conditionText, restingText } from "../labels";
import { marketCapText } from "../../../state/trading/level-text";

function sentenceOf(request: RestingRequest, { symbol, mint }: Target, now: number | null): string {
  const { side, marketCapUsd, expiresInSeconds = 0 } = request;
  const size =
    request.side === "buy"
      ? { amountLamports: request.amountLamports, percent: null }
      : { amountLamports: null, percent: request.amount };
  const condition = now
    ? `${conditionText({ marketCapUsd, direction: marketCapUsd > now ? "above" : "below" })} (${signedPercent((marketCapUsd / now - 1) * 100)})`
    : `MC reaches ${marketCapText(marketCapUsd)}`;
  return `${restingText({ side, symbol, mint, ...size })} when ${condition}, within ${durationText(expiresInSeconds)}.`;
}

/** The coin and the wallet are those of the moment it was opened. */
export function RestingDialog({ target }: { target: Target }): ReactNode {
  const { mint, wallet } = target;
  const marketCap = useValue(
    () => positionIn(wallet.id, mint)?.marketcapUSD ?? coins.item$(mint).get()?.marketCap ?? null,
  );
  // One id for the dialog's life, so that sending it again after a lost reply places nothing new.
  const [id] = useState(() => nanoid());
  const [side, setSide] = useState<Side>(target.position ? "sell" : "buy");
  const [checked, setChecked] = useState(false);
  const [texts, setTexts] = useState<RestingTexts>(() => ({
    sol: toDecimalText(solToLamports(settingsOrDefaults().tradingPreferences.quickBuyAmountSol), SOL_DECIMALS),
    percent: "100",
    marketCap: "",
    expiry: "24h",
    slippage: "",
  }));
  const [{ preset }] = useState(() => termsOfPreset("buy"));
  const bound = { id, tokenAddress: mint, walletId: wallet.id, preset, postId: target.post?.id_str };
  const { request, errors } = readResting(side, texts, bound);
  const bind = (field: keyof RestingTexts): Pick<ComponentProps<typeof Field>, "value" | "error" | "onChange"> => ({
    value: texts[field],
    error: checked ? errors[field] : undefined,
    onChange: (text) => setTexts({ ...texts, [field]: text }),
  });

  return (
    <ActionDialog
      title={`Resting order for ${plain(target.symbol)}`}
      description={`${shortAddress(mint)} · ${nameOf(wallet)} · MC ${compactUsd(marketCap)} now`}
      labels={["Place order", "Placing..."]}
      failure="Error placing resting order"
      check={() => (setChecked(true), request !== undefined)}
      change={request && { type: "resting", order: request }}
      action={async () => request && placeResting(request)}
    >
      <Field label="At market cap, $" placeholder="e.g. 30k" autoFocus {...bind("marketCap")} />
      <div className={css.pairs}>
        <Choice<Side>
          label="Side"
          value={side}
          onChange={setSide}
          options={[["buy", "Buy"], ...(target.position ? [["sell", "Sell"] as const] : [])]}
        />
        {side === "buy" ? (
          <Field label="Amount, SOL" inputMode="decimal" {...bind("sol")} />
        ) : (
          <Field label="Share of the holding, %" inputMode="decimal" {...bind("percent")} />
        )}
        <Field label="Expires in" {...bind("expiry")} />
        <Field label="Slippage, %" placeholder="As in Settings" inputMode="decimal" {...bind("slippage")} />
      </div>
      <Alert look="info">
        {request ? sentenceOf(request, target, marketCap) : "It waits on the server, with the tab closed too."}
      </Alert>
    </ActionDialog>
  );
}
