import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { TRADED_LAUNCHPADS } from "../../../protocol/market/launchpads";
import { api } from "../../services/api";
import { showCoin } from "../../state/coins";
import { closeOverlay } from "../../ui/dialogs/overlay";
import { Button } from "../../ui/controls/Button";
import { Dialog } from "../../ui/dialogs/Dialog";
import { Field } from "../../ui/forms/Field";
import { field, input, label } from "../../ui/forms/form.css";
import { toast } from "../../ui/toasts/toast";
import { closeThen } from "../palette/session";

export function LaunchDrill(): ReactNode {
  const [symbol, setSymbol] = useState("DRILL");
  const [launchpad, setLaunchpad] = useState("pump");
  const { mutate, isPending, error } = useMutation({
    mutationFn: () =>
      api<{ mint: string }>("/drills/launch", {
        method: "POST",
        body: { symbol, launchpad },
        failure: "The drill failed",
      }),
  });
  const onSuccess = ({ mint }: { mint: string }): void => {
    toast.success(`Simulated: ${symbol} was launched`);
    closeThen(() => showCoin(mint));
  };
  return (
    <Dialog
      title="Launch a practice coin"
      description="A simulated coin, half sold to made-up traders so that it can fall."
      onClose={closeOverlay}
      onSubmit={() => !isPending && mutate(undefined, { onSuccess })}
      footer={
        <>
          <Button onClick={closeOverlay}>Cancel</Button>
          <Button look="primary" type="submit" disabled={isPending}>
            {isPending ? "Launching..." : "Launch"}
          </Button>
        </>
      }
    >
      <Field label="Ticker" value={symbol} onChange={setSymbol} error={error?.message} />
      <label className={field}>
        <span className={label}>Launchpad</span>
        <select className={input} value={launchpad} onChange={(event) => setLaunchpad(event.target.value)}>
          {TRADED_LAUNCHPADS.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </label>
    </Dialog>
  );
}
