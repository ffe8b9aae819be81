import { useValue } from "@legendapp/state/react";
import { RadioTower } from "lucide-react";
import { type ReactNode } from "react";
import { together } from "../../../protocol/base/clock";
import { onMessage } from "../../services/socket-messages";
import { digestOf, sources$ } from "../../state/sources";
import { clipped } from "../../ui/styles/text.css";
import type { Pane } from "../pane";
import { lazyBody } from "../shared/lazy-body";
import { sourceCommands } from "./commands";
import { isOperator, removed$, shownList } from "./lists";

function Summary(): ReactNode {
  const sources = useValue(() => sources$.get());
  return sources && <span className={clipped}>{digestOf(sources).text}</span>;
}

export const sourcesPane: Pane = {
  id: "sources",
  title: "Sources",
  key: "u",
  path: "sources",
  Icon: RadioTower,
  navigationOrder: 9,
  Body: lazyBody("sources", async () => (await import("./Sources")).default),
  Summary,
  commands: Object.values(sourceCommands),
  get list() {
    return isOperator() ? shownList() : undefined;
  },
  start: () =>
    together(
      onMessage("source_status", ({ data }) => sources$.set(data)),
      () => removed$.set([]),
    ),
};
