import { useValue } from "@legendapp/state/react";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { venueTraits } from "../../../protocol/market/venue-traits";
import { solText, toDecimalText } from "../../../protocol/solana/money";
import type { Order } from "../../../protocol/trading/order";
import { ORIGINS } from "../../../protocol/trading/origins";
import { refundableRent } from "../../../protocol/trading/rent";
import { coinNameOf, symbolOf, walletNameOf } from "../../services/trading/order-text";
import { instanceQuery } from "../../services/queries";
import { recentOrders$ } from "../../state/trading/orders";
import { closeOverlay } from "../../ui/dialogs/overlay";
import { Alert } from "../../ui/feedback/Alert";
import { Button } from "../../ui/controls/Button";
import { Dialog } from "../../ui/dialogs/Dialog";
import { plain, toneOf, usd } from "../../ui/display/format";
import { OutLink } from "../../ui/controls/OutLink";
import { link, mono, muted, strong, tone } from "../../ui/styles/text.css";
import { totalCostsOf, walletChangeOf } from "./costs";
import * as css from "./orders.css";
import { timelineOf } from "./timeline";

const NO_FILL: Partial<Record<Order["status"], string>> = {
  pending: "Known once the chain has decided.",
  refused: "Nothing was sent, so nothing was spent.",
  expired: "It never landed, so nothing was spent.",
};

const exactSol = (amount: string | bigint): string => solText(BigInt(amount)).replace("-", "−");
const signedExactSol = (amount: bigint): string => `${amount > 0n ? "+" : ""}${exactSol(amount)}`;
const preciseTime = (at: string): string =>
  new Date(at).toLocaleTimeString("en-GB", {
    hour: "2-digit",
    minute: "2-digit",
    second: "2-digit",
    fractionalSecondDigits: 3,
  });
const elapsed = (ms: number): string => (ms < 1_000 ? `+${ms} ms` : `+${(ms / 1_000).toFixed(1)} s`);

function Fact({ name, className, children }: { name: string; className?: string; children: ReactNode }): ReactNode {
  if (!children) return null;
  return (
    <div className={css.fact}>
      <dt>{name}</dt>
      <dd className={className}>{children}</dd>
    </div>
  );
}

function Section({ title, note, children }: { title: string; note?: string; children: ReactNode }): ReactNode {
  return (
    <div role="group" aria-label={title}>
      <h3 className={css.heading}>{title}</h3>
      {children && <dl>{children}</dl>}
      {note && <p className={muted}>{note}</p>}
    </div>
  );
}

function Amounts({ order }: { order: Order }): ReactNode {
  const { side, decimals, fill, status } = order;
  const inSol = (amount: string | null): string | null => amount && exactSol(amount);
  const inTokens = (amount: string | null): string | null =>
    amount === null || decimals === null ? null : `${toDecimalText(BigInt(amount), decimals)} ${symbolOf(order)}`;
  const [given, got] = side === "buy" ? [inSol, inTokens] : [inTokens, inSol];
  const realised = BigInt(fill?.realisedLamports ?? 0);
  return (
    <Section title="Amounts" note={order.amountIn === null ? "It was refused before it was quoted." : undefined}>
      <Fact name={side === "buy" ? "To spend" : "To sell"}>{given(order.amountIn)}</Fact>
      <Fact name="Quoted">{got(order.expectedOut)}</Fact>
      <Fact name="At least">{got(order.minOut)}</Fact>
      <Fact name="Received">
        {status === "filled" && fill && got(side === "buy" ? fill.tokensRaw : fill.swapLamports)}
      </Fact>
      <Fact name="Market cap">{order.marketCapUsd !== null && usd(order.marketCapUsd)}</Fact>
      <Fact name="Wallet change">{fill && signedExactSol(walletChangeOf(side, fill))}</Fact>
      <Fact name="Realised P&L" className={tone[toneOf(realised)]}>
        {realised !== 0n && signedExactSol(realised)}
      </Fact>
    </Section>
  );
}

function Costs({ order: { fill, status, venue } }: { order: Order }): ReactNode {
  const rent = BigInt(fill?.rentLamports ?? 0);
  const refundable = refundableRent(rent);
  return (
    <Section title="Costs" note={NO_FILL[status]}>
      {fill && (
        <>
          <Fact name="Venue fee, inside the swap">
            {venueTraits(venue).itemisesFee ? exactSol(fill.venueFeeLamports) : "Not itemised"}
          </Fact>
          <Fact name="Network fee">{exactSol(fill.networkFeeLamports)}</Fact>
          <Fact name="Tip">{exactSol(fill.tipLamports)}</Fact>
          <Fact name="Platform fee">{exactSol(BigInt(fill.platformFeeLamports) + BigInt(fill.cashbackLamports))}</Fact>
          <Fact name="Cashback">{fill.cashbackLamports !== "0" && exactSol(-BigInt(fill.cashbackLamports))}</Fact>
          <Fact name="Venue accounts">{fill.otherCostLamports !== "0" && exactSol(fill.otherCostLamports)}</Fact>
          <Fact name="Total costs" className={strong}>
            {exactSol(totalCostsOf(fill))}
          </Fact>
          <Fact name="Refundable rent, apart">{refundable !== 0n && exactSol(refundable)}</Fact>
          <Fact name="Venue deposit, not returned">{rent !== refundable && exactSol(rent - refundable)}</Fact>
        </>
      )}
    </Section>
  );
}

export function OrderDialog({ order: opened }: { order: Order }): ReactNode {
  const order = useValue(() => recentOrders$.get().find(({ tradeId }) => tradeId === opened.tradeId)) ?? opened;
  const walletName = useValue(() => walletNameOf(order));
  const live = useQuery(instanceQuery).data?.mode === "live";
  const { signature, status } = order;
  return (
    <Dialog
      width={740}
      title={`${order.side === "buy" ? "Buy" : "Sell"} ${coinNameOf(order)}: ${status}`}
      description={`${new Date(order.createdAt).toLocaleDateString("en-GB", { dateStyle: "long" })} · ${walletName} · ${ORIGINS[order.origin].name}`}
      onClose={closeOverlay}
      footer={
        <Button autoFocus onClick={closeOverlay}>
          Close
        </Button>
      }
    >
      {order.reason && <Alert look="info">{plain(order.reason)}</Alert>}
      {order.error && <Alert>{plain(order.error)}</Alert>}
      <div className={css.sections} tabIndex={0} role="group" aria-label="Order details">
        <Section title="Timeline" note={status === "pending" ? "Waiting for the chain..." : undefined}>
          {timelineOf(order).map(({ name, at, tookMs }) => (
            <Fact key={name} name={name}>
              <time dateTime={at}>{preciseTime(at)}</time>
              <span className={css.took}>{tookMs !== null && elapsed(tookMs)}</span>
            </Fact>
          ))}
        </Section>
        <Amounts order={order} />
        <Costs order={order} />
        <Section title="References">
          <Fact name="Venue">{order.venue}</Fact>
          <Fact name="Post by">{order.postAuthor && `@${plain(order.postAuthor)}`}</Fact>
          <Fact name="Preset">{order.preset}</Fact>
          <Fact name="Mint" className={mono}>
            {order.mint}
          </Fact>
          <Fact name="Signature" className={mono}>
            {signature && (
              <OutLink className={link} href={live ? `https://solscan.io/tx/${signature}` : undefined}>
                {signature}
              </OutLink>
            )}
          </Fact>
          <Fact name="Trade id" className={mono}>
            {order.tradeId}
          </Fact>
        </Section>
      </div>
    </Dialog>
  );
}
