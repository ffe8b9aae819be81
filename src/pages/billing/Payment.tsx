import { useQuery } from "@tanstack/react-query";
import { CircleCheck, LoaderCircle } from "lucide-react";
import { useLocation, useNavigate } from "@tanstack/react-router";
import { type ReactNode, useEffect } from "react";
import { shortAddress } from "../../../protocol/solana/address";
import type { Invoice, Subscription } from "../../../protocol/accounts/billing";
import { solText } from "../../../protocol/solana/money";
import type { PlanId } from "../../../protocol/accounts/plan";
import { api } from "../../services/api";
import { queryClient, untilRecovered } from "../../services/queries";
import { refreshSession } from "../../services/session";
import { Alert } from "../../ui/feedback/Alert";
import { button } from "../../ui/controls/controls.css";
import { day } from "../../ui/display/day";
import { spinning } from "../../ui/feedback/feedback.css";
import { QrCode } from "../../ui/display/QrCode";
import { Spinner } from "../../ui/feedback/Spinner";
import { mono, muted } from "../../ui/styles/text.css";
import * as css from "./billing.css";
import { TerminalLink } from "./links";
import { LoadFailure } from "../../ui/feedback/LoadFailure";
import { subscriptionQuery } from "../../services/account/billing";
import { WalletPayment } from "./WalletPayment";

const POLL_MS = 1_500;

function Paid({ subscription: { expiresAt } }: { subscription: Subscription }): ReactNode {
  return (
    <div className={css.outcome} role="status">
      <CircleCheck size={40} className={css.tick} />
      <h2 className={css.planName}>Payment received</h2>
      {expiresAt && <p className={muted}>Your plan runs until {day(expiresAt)}.</p>}
      <TerminalLink />
    </div>
  );
}

function Confirming(): ReactNode {
  return (
    <div className={css.outcome} role="status">
      <LoaderCircle size={32} className={spinning} />
      <h2 className={css.planName}>Confirming your payment</h2>
      <p className={muted}>
        Solana makes it final in about 15 seconds. It is credited even if you close this page, so do not pay again.
      </p>
    </div>
  );
}

function Unpaid({ invoice, subscription }: { invoice: Invoice; subscription: Subscription }): ReactNode {
  const { url, amountLamports, recipient, shortLamports } = invoice;
  const { status, expiresAt } = subscription;
  return (
    <>
      <div className={css.scan}>
        <QrCode text={url} label="Solana Pay QR code" size={228} />
        <div className={css.steps}>
          <h2 className={css.planName}>Pay {solText(BigInt(amountLamports))} with Solana Pay</h2>
          <p className={muted}>
            Scan the code with your wallet app. It pays <span className={mono}>{shortAddress(recipient)}</span> and
            marks the payment as yours; a plain transfer to that address is not credited.
          </p>
          {status === "active" && expiresAt && <p className={muted}>The days are added after {day(expiresAt)}.</p>}
          <a href={url} className={button()}>
            Open in a wallet app
          </a>
        </div>
      </div>
      {shortLamports && (
        <Alert look="warning" title={`A payment of ${solText(BigInt(shortLamports))} fell short of the price`}>
          It was not credited, and payments are not added together. Ask this server's operator for it back.
        </Alert>
      )}
    </>
  );
}

/** Opens an invoice, and follows it until it is paid. The address names it, so a reload or Back opens no second one. */
export function Payment({ planId, subscription }: { planId: PlanId; subscription: Subscription }): ReactNode {
  const namedId = new URLSearchParams(useLocation().searchStr).get("invoice");
  const navigate = useNavigate();
  const queryKey = ["invoice", planId];
  const {
    data: invoice,
    error,
    refetch,
  } = useQuery({
    queryKey,
    async queryFn() {
      const id = namedId ?? queryClient.getQueryData<Invoice>(queryKey)?.id;
      if (!id) return api<Invoice>("/billing/invoices", { method: "POST", body: { planId } });
      const latest = await api<Invoice>(`/billing/invoices/${encodeURIComponent(id)}`);
      // Refresh the session first, so that the terminal's route check knows of the plan before the link to it shows.
      if (latest.status === "paid")
        await Promise.all([refreshSession(), queryClient.invalidateQueries(subscriptionQuery)]);
      return latest;
    },
    refetchInterval: ({ state }) => (state.data ? state.data.status !== "paid" && POLL_MS : untilRecovered({ state })),
    gcTime: 0,
  });
  const openedId = invoice?.id;
  useEffect(() => {
    if (openedId && !namedId)
      void navigate({ to: "/checkout", search: { plan: planId, invoice: openedId }, replace: true });
  }, [navigate, namedId, openedId, planId]);
  if (!invoice)
    return error ? <LoadFailure title="Error opening the checkout" error={error} retry={refetch} /> : <Spinner />;
  if (invoice.status === "paid") return <Paid subscription={subscription} />;
  if (invoice.status === "confirming") return <Confirming />;
  return (
    <>
      <Unpaid invoice={invoice} subscription={subscription} />
      <p className={css.progress} role="status">
        <LoaderCircle size={14} className={spinning} />
        {error
          ? "The server cannot be reached. A payment is still credited once it is back."
          : "Waiting for your payment..."}
      </p>
      <WalletPayment invoice={invoice} onSent={refetch} />
    </>
  );
}
