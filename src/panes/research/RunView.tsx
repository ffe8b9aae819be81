import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { CommandButton } from "../../commands/controls/CommandButton";
import { CommandKeys } from "../../commands/controls/CommandKeys";
import { dispatch } from "../../commands/dispatch";
import type { Run } from "../../state/research";
import { RowButton } from "../../ui/controls/Button";
import { Empty } from "../../ui/feedback/Empty";
import { empty } from "../../ui/feedback/Empty.css";
import { muted } from "../../ui/styles/text.css";
import { LoadFailureBar } from "../shared/LoadFailureBar";
import { researchCommands as commands } from "./commands";
import { progressQuery } from "./queries";
import * as css from "./research.css";

function Progress(): ReactNode {
  const share = useQuery(progressQuery).data?.progress ?? 0;
  return (
    <div className={empty}>
      <p className={muted}>Going through the recordings: {Math.floor(100 * share)}%</p>
      <progress className={css.progress} aria-label="Replay" value={share} />
      <RowButton look="quiet" onClick={() => dispatch(commands.cancel)}>
        Cancel <CommandKeys id="pane.back" />
      </RowButton>
    </div>
  );
}

interface Props<Answer> {
  run: Run<unknown, Answer>;
  children: (answer: Answer) => ReactNode;
}

/** Draws its children once the answer is there, and until then says why it is not. */
export function RunView<Answer>({ run, children }: Props<Answer>): ReactNode {
  if (run.status === "done") return children(run.answer);
  if (run.status === "running") return <Progress />;
  if (run.status === "failed")
    return <LoadFailureBar title="The replay failed" cause={run.error} onRetry={() => dispatch(commands.again)} />;
  return (
    <Empty title={run.status === "cancelled" ? "It was cancelled" : "It has not been run this way"}>
      <CommandButton command={commands.again}>Run it</CommandButton>
    </Empty>
  );
}
