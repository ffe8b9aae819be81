import { useValue } from "@legendapp/state/react";
import { type ReactNode, useState } from "react";
import { orderSchema } from "../../../protocol/trading/order";
import { ORIGINS } from "../../../protocol/trading/origins";
import { nameOf, wallets$ } from "../../state/account";
import { closeOverlay } from "../../ui/dialogs/overlay";
import { Button } from "../../ui/controls/Button";
import { Choice } from "../../ui/forms/Select";
import { Dialog } from "../../ui/dialogs/Dialog";
import { Field } from "../../ui/forms/Field";
import { type Choices, choices$, NO_CHOICES } from "./filter";
import * as css from "./orders.css";

const ANY = ["", "Any"] as const;
const DAYS = { type: "date", min: "2020-01-01", max: "2999-12-31" };
const capitalised = <Word extends string>(word: Word): [Word, string] => [
  word,
  word.charAt(0).toUpperCase() + word.slice(1),
];
const { status, side, origin } = orderSchema.shape;

function apply(choices: Choices): void {
  choices$.set({ ...choices, coin: choices.coin.trim() });
  closeOverlay();
}

function dayError(day: string): string | undefined {
  return day === "" || (day >= DAYS.min && day <= DAYS.max)
    ? undefined
    : "Enter a day from 2020 on, with its full year.";
}

export function FilterDialog(): ReactNode {
  const wallets = useValue(() => wallets$.get()) ?? [];
  const [choices, setChoices] = useState(choices$.peek());
  const [tried, setTried] = useState(false);
  const bind = <Key extends keyof Choices>(
    key: Key,
  ): { value: Choices[Key]; onChange: (to: Choices[Key]) => void } => ({
    value: choices[key],
    onChange: (to) => setChoices({ ...choices, [key]: to }),
  });
  const { firstDay, lastDay } = choices;
  const firstError = dayError(firstDay);
  const lastError =
    dayError(lastDay) ?? (lastDay && lastDay < firstDay ? "The last day is before the first." : undefined);
  return (
    <Dialog
      title="Filter orders"
      description="It applies to the export too. P&L by day follows only the wallet."
      onClose={closeOverlay}
      onSubmit={() => ((firstError ?? lastError) ? setTried(true) : apply(choices))}
      footer={
        <>
          <Button onClick={() => apply(NO_CHOICES)}>Clear</Button>
          <Button look="primary" type="submit">
            Apply
          </Button>
        </>
      }
    >
      <Field label="Coin" placeholder="Symbol, address or link" maxLength={500} autoFocus {...bind("coin")} />
      <div className={css.pairs}>
        <Choice label="Status" options={[ANY, ...status.options.map(capitalised)]} {...bind("status")} />
        <Choice label="Side" options={[ANY, ...side.options.map(capitalised)]} {...bind("side")} />
        <Choice
          label="Wallet"
          options={[ANY, ...wallets.map((one) => [one.id, nameOf(one)] as const)]}
          {...bind("walletId")}
        />
        <Choice
          label="Origin"
          options={[ANY, ...origin.options.map((one) => [one, ORIGINS[one].name] as const)]}
          {...bind("origin")}
        />
        <Field label="First day" {...DAYS} error={tried ? firstError : undefined} {...bind("firstDay")} />
        <Field label="Last day" {...DAYS} error={tried ? lastError : undefined} {...bind("lastDay")} />
      </div>
    </Dialog>
  );
}
