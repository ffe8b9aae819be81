import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import { strategies$ } from "../../state/trading/automation";
import { plain } from "../../ui/display/format";
import { Alert } from "../../ui/feedback/Alert";
import * as formCss from "../../ui/forms/form.css";
import { Choice } from "../../ui/forms/Select";

interface Props {
  label: string;
  hint?: string;
  strategyId: string | null;
  onChange: (strategyId: string | null) => void;
}

export function StrategyChoice({ label, hint, strategyId, onChange }: Props): ReactNode {
  const strategies = useValue(() => strategies$.get());
  const options = (strategies ?? []).map(({ id, name }): [string, string] => [id, plain(name)]);
  const isUnlisted = strategyId !== null && !options.some(([id]) => id === strategyId);
  if (isUnlisted) options.push([strategyId, strategies ? "A deleted strategy" : "Not loaded yet"]);
  return (
    <div className={formCss.field}>
      <Choice
        label={label}
        value={strategyId ?? ""}
        options={[["", "The wallet's strategy"], ...options]}
        onChange={(id) => onChange(id || null)}
      />
      <p className={formCss.hint}>{hint}</p>
      {isUnlisted && strategies && <Alert look="warning">This preset buys nothing until you choose again.</Alert>}
    </div>
  );
}
