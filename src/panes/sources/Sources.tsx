import { useValue } from "@legendapp/state/react";
import { type ReactNode, useEffect } from "react";
import { Accounts } from "./Accounts";
import { dialogs } from "./commands";
import { isOperator } from "./lists";
import * as css from "./sources.css";
import { SourceStates } from "./SourceStates";

export default function Sources(): ReactNode {
  const operator = useValue(isOperator);
  useEffect(() => {
    if (operator) dialogs.preload();
  }, [operator]);
  return (
    <div className={css.pane}>
      <SourceStates alone={!operator} />
      {operator && <Accounts />}
    </div>
  );
}
