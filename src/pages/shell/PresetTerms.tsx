import { useValue } from "@legendapp/state/react";
import { Fragment, type ReactNode } from "react";
import { presetOf, presetTerms } from "../../../protocol/trading/presets";
import { runCommand } from "../../commands/registry";
import { settings$ } from "../../state/account";
import { strategies$, strategyById } from "../../state/trading/automation";
import { sizesText, termsParts, termsText } from "../../state/trading/preset-text";
import { chip } from "../../ui/controls/controls.css";
import { plain, UNKNOWN } from "../../ui/display/format";
import * as css from "./StatusBar.css";

function Parts({ parts }: { parts: [name: string, value: string][] }): ReactNode {
  return parts.map(([name, value], at) => (
    <Fragment key={name}>
      {at > 0 && " ·"} {name} <span className={css.figure}>{value}</span>
    </Fragment>
  ));
}

/** The active preset, and what the next trade key would pay by it. */
export function PresetTerms(): ReactNode {
  const settings = useValue(() => settings$.get());
  const strategyId = settings && presetOf(settings, settings.presets.active).strategyId;
  const strategyName = useValue(() => (strategies$.get() ? strategyById(strategyId)?.name : UNKNOWN));
  if (!settings) return null;
  const { active } = settings.presets;
  const buy = presetTerms(settings, active, "buy");
  const sale = presetTerms(settings, active, "sell");
  const buyParts = termsParts(buy, "buy");
  if (strategyId && strategyName) buyParts.push(["exits", plain(strategyName)]);
  return (
    <button
      type="button"
      className={css.preset}
      title={`Preset ${active}. Buys: ${termsText(buy)}. Sales: ${termsText(sale, "sell")}.`}
      tabIndex={-1}
      onClick={() => runCommand("settings.edit.tradingPreferences")}
    >
      <span className={chip({ look: "accent" })}>P{active}</span>
      {strategyId && !strategyName && <span className={chip({ look: "notice" })}>strategy deleted: no buys</span>}
      <Parts parts={[["buy", sizesText(buy)], ...buyParts]} />
      {presetOf(settings, active).ownSaleTerms && (
        <span className={css.saleTerms}>
          {" "}
          sell
          <Parts parts={termsParts(sale, "sell")} />
        </span>
      )}
    </button>
  );
}
