import type { ReactNode } from "react";
import { sum } from "../../../protocol/solana/money";
import type { Preview } from "../../../protocol/trading/order";
import { nameOf } from "../../state/account";
import { counted, percent, UNKNOWN } from "../../ui/display/format";
import * as text from "../../ui/styles/text.css";
import { amountsOf } from "./figures";
import * as css from "./OrderPreview.css";
import type { Plan } from "./plan";
import { type LegPreview, whyNotSent } from "./use-preview";

const SUMMED = [
  ...(["amountIn", "expectedOut", "minOut"] as const),
  ...(["networkFeeLamports", "tipLamports", "platformFeeLamports", "rentLamports"] as const),
];

function totalOf([first, ...others]: Preview[]): Preview | undefined {
  const added = (field: (typeof SUMMED)[number]): [string, string] => [
    field,
    sum([first, ...others].map((one) => BigInt(one?.[field] ?? 0))).toString(),
  ];
  return first && { ...first, ...Object.fromEntries(SUMMED.map(added)) };
}

/** One order from several wallets: a row for each, and their total. */
export function WalletsPreview({ plan, previews }: { plan: Plan; previews: LegPreview[] | undefined }): ReactNode {
  const buying = plan.order.side === "buy";
  const sent = previews?.filter((one) => !whyNotSent(plan, one)) ?? [];
  const impact = Math.max(0, ...sent.map(({ othersImpactPercent = 0 }) => othersImpactPercent));
  const cells = (preview: Preview | undefined): ReactNode =>
    amountsOf(buying, preview).map(([label, value]) => <td key={label}>{value}</td>);
  return (
    <>
      <div className={css.wallets} role="group" aria-label="Wallets" tabIndex={0}>
        <table>
          <thead>
            <tr>
              {["Wallet", ...amountsOf(buying, undefined).map(([label]) => label)].map((label) => (
                <th key={label} scope="col" className={text.label}>
                  {label}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {plan.legs.map(({ wallet }, at) => {
              const shown = previews?.[at];
              const refusal = shown && whyNotSent(plan, shown);
              return (
                <tr key={wallet.id}>
                  <th scope="row">{nameOf(wallet)}</th>
                  {refusal ? (
                    <td colSpan={4} className={css.leftOut}>
                      Left out. {refusal}
                    </td>
                  ) : (
                    cells(shown?.preview)
                  )}
                </tr>
              );
            })}
          </tbody>
          <tfoot>
            <tr>
              <th scope="row">Total, {previews ? counted(sent.length, "wallet") : UNKNOWN}</th>
              {cells(totalOf(sent.flatMap(({ preview }) => preview ?? [])))}
            </tr>
          </tfoot>
        </table>
      </div>
      {impact > 0 && (
        <p className={text.muted}>
          They may land in any order. Besides its slippage, each minimum allows up to {percent(impact, 2)} for the
          others.
        </p>
      )}
    </>
  );
}
