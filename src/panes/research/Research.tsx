import { useValue } from "@legendapp/state/react";
import { type ReactNode, useEffect } from "react";
import type { ComparisonRequest } from "../../../protocol/research/replay";
import { parseRule } from "../../../protocol/trading/line/rule";
import { CommandButton } from "../../commands/controls/CommandButton";
import { runCommand } from "../../commands/registry";
import { comparison$, replay$, RESEARCH_VIEWS, researchView$ } from "../../state/research";
import { RowButton } from "../../ui/controls/Button";
import { PaneBar } from "../../ui/controls/PaneBar";
import { tab, tabs, toolbar } from "../../ui/controls/toolbar.css";
import { counted, plain } from "../../ui/display/format";
import { Empty } from "../../ui/feedback/Empty";
import { pushRight } from "../../ui/styles/layout.css";
import { muted } from "../../ui/styles/text.css";
import { Assumptions } from "./Assumptions";
import { Authors } from "./Authors";
import { researchCommands as commands, dialogs } from "./commands";
import { Compare } from "./Compare";
import { NoExits } from "./NoExits";
import * as css from "./research.css";
import { RunView } from "./RunView";
import { scores$ } from "./scores";
import { Skipped } from "./Skipped";
import { Trades } from "./Trades";
import { shownRule } from "./view";

const TAB_NAMES = { authors: "Authors", replay: "Replay", skipped: "Skipped", compare: "Compare" };

function Subject({ request }: { request: ComparisonRequest }): ReactNode {
  if ("journal" in request) return <p className={css.subject}>The journal's {request.journal} trips</p>;
  const most = counted(parseRule(request.line).rule?.max ?? 1, "buy");
  return (
    <div className={css.subject}>
      <bdi className={css.line}>{plain(request.line)}</bdi>
      <p className={muted}>
        {request.everyPost
          ? `On every post. Armed, it would stop after ${most}.`
          : `At most ${most}, and armed afresh whenever its time runs out.`}
      </p>
    </div>
  );
}

function Buttons(): ReactNode {
  const showsAuthors = useValue(() => researchView$.get() === "authors");
  const rule = useValue(shownRule);
  if (showsAuthors)
    return (
      <PaneBar>
        <CommandButton command={commands.open}>Replay the posts</CommandButton>
        <CommandButton command={commands.tier}>Next tier</CommandButton>
        <CommandButton command={commands.writeRule}>Write a rule</CommandButton>
      </PaneBar>
    );
  return (
    rule && (
      <PaneBar>
        <CommandButton command={commands.everyPost}>Every post: {rule.everyPost ? "on" : "off"}</CommandButton>
        <CommandButton command={commands.compare}>Compare exits</CommandButton>
        <CommandButton command={commands.arm} className={pushRight}>
          Arm on paper
        </CommandButton>
      </PaneBar>
    )
  );
}

function Body(): ReactNode {
  const view = useValue(() => researchView$.get());
  const replay = useValue(() => replay$.get());
  const comparison = useValue(() => comparison$.get());
  if (view === "authors") return <Authors />;
  if (view === "compare")
    return comparison ? (
      <RunView run={comparison}>{(answer) => <Compare comparison={answer} />}</RunView>
    ) : (
      <Empty title="Nothing has been compared yet">
        Compare exits on a rule that you have replayed, or from the Journal.
      </Empty>
    );
  return replay ? (
    <RunView run={replay}>
      {(answer) => (view === "replay" ? <Trades replay={answer} /> : <Skipped replay={answer} />)}
    </RunView>
  ) : (
    <Empty title="Nothing has been replayed yet">
      Start from an author, from a rule in the palette, or from one in Automations.
    </Empty>
  );
}

export function Research(): ReactNode {
  const view = useValue(() => researchView$.get());
  const run = useValue(() => (view === "authors" ? null : (view === "compare" ? comparison$ : replay$).get()));
  const scores = useValue(() => scores$.get().data);
  const skippedCount = useValue(() => replay$.get()?.answer?.skippedCount);
  useEffect(() => dialogs.preload(), []);
  return (
    <>
      <div className={toolbar}>
        <div className={tabs} role="group" aria-label="View">
          {RESEARCH_VIEWS.map((each) => (
            <RowButton
              key={each}
              look="quiet"
              className={tab}
              aria-pressed={each === view}
              onClick={() => runCommand(`research.view.${each}`)}
            >
              {TAB_NAMES[each]} {each === "skipped" && skippedCount}
            </RowButton>
          ))}
        </div>
      </div>
      {run && <Subject request={run.request} />}
      {view === "authors" && <NoExits />}
      <div className={css.body}>
        <Body />
      </div>
      <Assumptions basis={view === "authors" ? scores : run?.answer} ofScores={view === "authors"} />
      <Buttons />
    </>
  );
}
