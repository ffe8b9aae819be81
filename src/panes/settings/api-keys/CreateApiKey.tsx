import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { type ApiKeyRequest, apiKeyRequestSchema } from "../../../../protocol/accounts/api-key";
import { readPercent, readSol } from "../../../../protocol/trading/typed";
import { createApiKey } from "../../../services/account/api-keys";
import { closeOverlay, openOverlay } from "../../../ui/dialogs/overlay";
import { Alert } from "../../../ui/feedback/Alert";
import { Button } from "../../../ui/controls/Button";
import { Dialog } from "../../../ui/dialogs/Dialog";
import { Field } from "../../../ui/forms/Field";
import { mono } from "../../../ui/styles/text.css";
import { useCopy } from "../../../ui/controls/use-copy";
import * as css from "./ApiKeys.css";
import { withFreshSignIn } from "../../shared/fresh-sign-in";

type Form = Record<keyof ApiKeyRequest, string>;

const COPIED_MS = 3_000;
const BLANK: Form = {
  name: "",
  perOrderLamports: "0.5",
  perDayLamports: "2",
  slippagePercent: "15",
  tipLamports: "0.01",
};

function readForm(form: Form): { request?: ApiKeyRequest; errors: Partial<Form> } {
  const errors: Partial<Form> = {};
  const sol = (field: keyof Form): string => {
    const { value, error } = readSol(form[field]);
    if (error) errors[field] = error;
    return String(value);
  };
  const slippage = readPercent(form.slippagePercent);
  if (slippage.error) errors.slippagePercent = slippage.error;
  const { data, error } = apiKeyRequestSchema.safeParse({
    name: form.name,
    perOrderLamports: sol("perOrderLamports"),
    perDayLamports: sol("perDayLamports"),
    slippagePercent: slippage.value,
    tipLamports: sol("tipLamports"),
  });
  for (const { path, message } of error?.issues ?? []) errors[path[0] as keyof Form] ??= `This ${message}.`;
  return { request: data, errors };
}

function ShownOnce({ secret }: { secret: string }): ReactNode {
  const { copied, copy } = useCopy(COPIED_MS);
  return (
    <Dialog
      staysOpen
      title="Your new API key"
      width={520}
      onClose={closeOverlay}
      footer={
        <>
          <Button onClick={() => void copy(secret)}>{copied ? "Copied" : "Copy"}</Button>
          <Button look="primary" onClick={closeOverlay}>
            Done
          </Button>
        </>
      }
    >
      <Alert look="warning">Save it now. It will never be shown again, and anyone who has it can trade as you.</Alert>
      <Field
        label="API key"
        className={mono}
        readOnly
        value={secret}
        hint="Send it as a bearer token, or as the socket's token."
      />
    </Dialog>
  );
}

export function CreateApiKey(): ReactNode {
  const [form, setForm] = useState(BLANK);
  const [tried, setTried] = useState(false);
  const { mutate, data, error, isPending } = useMutation({
    mutationFn: (request: ApiKeyRequest) => withFreshSignIn(() => createApiKey(request)),
    gcTime: 0,
  });
  if (data) return <ShownOnce secret={data.key} />;

  const { request, errors } = readForm(form);
  const field = (name: keyof Form, label: string, hint?: string): ReactNode => (
    <Field
      label={label}
      hint={hint}
      inputMode={name === "name" ? "text" : "decimal"}
      value={form[name]}
      error={tried ? errors[name] : undefined}
      onChange={(text) => setForm({ ...form, [name]: text })}
    />
  );
  return (
    <Dialog
      title="Create API key"
      description="An order over any of these caps is refused."
      onClose={() => isPending || closeOverlay()}
      onSubmit={() => {
        setTried(true);
        if (request && !isPending) mutate(request);
      }}
      footer={
        <>
          <Button disabled={isPending} onClick={closeOverlay}>
            Cancel
          </Button>
          <Button type="submit" look="primary">
            {isPending ? "Creating..." : "Create key"}
          </Button>
        </>
      }
    >
      {field("name", "Name")}
      <div className={css.fields}>
        {field("perOrderLamports", "SOL per buy", "0 makes a key that cannot buy.")}
        {field("perDayLamports", "SOL per day", "Buys in any 24 hours.")}
        {field("slippagePercent", "Slippage (%)")}
        {field("tipLamports", "Tip and priority fee (SOL)", "Together, for one order.")}
      </div>
      {error && <Alert>{error.message}</Alert>}
    </Dialog>
  );
}

export const openCreateApiKey = (): void => openOverlay(<CreateApiKey />);
