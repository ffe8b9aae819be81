import { useValue } from "@legendapp/state/react";
import { UserSearch } from "lucide-react";
import type { ReactNode } from "react";
import { together } from "../../../protocol/base/clock";
import { developerTarget, followCursor, vettedCoin } from "../../state/developer";
import { plain } from "../../ui/display/format";
import { classes } from "../../ui/styles/classes";
import * as text from "../../ui/styles/text.css";
import type { Pane } from "../pane";
import { lazyBody } from "../shared/lazy-body";
import { developerCommands } from "./commands";
import { bothTables } from "./cursor";
import { forgetUndo, hideCommands } from "./hide-commands";

function Summary(): ReactNode {
  const symbol = useValue(() => vettedCoin()?.symbol);
  if (symbol === undefined) return null;
  return (
    <>
      of <span className={classes(text.strong, text.clipped)}>{plain(symbol).toUpperCase()}</span>
    </>
  );
}

export const developerPane: Pane = {
  id: "developer",
  title: "Developer",
  key: "d",
  path: "developer",
  Icon: UserSearch,
  navigationOrder: 6,
  Body: lazyBody("developer", async () => (await import("./Developer")).Developer),
  Summary,
  commands: [...developerCommands, ...hideCommands],
  list: bothTables,
  target: developerTarget,
  start: () => together(followCursor(), forgetUndo),
};
