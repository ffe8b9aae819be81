import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import { CommandButton } from "../../commands/controls/CommandButton";
import { dispatch } from "../../commands/dispatch";
import { automation$ } from "../../state/trading/automation";
import { pushRight } from "../../ui/styles/layout.css";
import { PaneBar } from "../../ui/controls/PaneBar";
import { atLimit, automationCommands as commands } from "./commands";
import { Sections } from "./Sections";

export default function Automations(): ReactNode {
  const full = useValue(atLimit);
  const halted = useValue(() => Boolean(automation$.pick((state) => state.haltedAt)));
  return (
    <>
      <Sections />
      <PaneBar>
        <CommandButton command={commands.create} disabled={full}>
          Create Strategy
        </CommandButton>
        <CommandButton command={commands.assign}>Assign</CommandButton>
        <CommandButton command={commands.writeRule}>Rule</CommandButton>
        {halted && <CommandButton command={commands.resume}>Resume</CommandButton>}
        <CommandButton command={commands.panic} className={pushRight} onClick={() => dispatch(commands.askPanic)}>
          Panic
        </CommandButton>
      </PaneBar>
    </>
  );
}
