import { FlaskConical } from "lucide-react";
import { together } from "../../../protocol/base/clock";
import { comparison$, replay$, researchView$ } from "../../state/research";
import type { Pane } from "../pane";
import { lazyBody } from "../shared/lazy-body";
import { researchCommands, viewCommands } from "./commands";
import { followScores } from "./scores";
import { shownList } from "./view";

function forgetRuns(): void {
  replay$.set(null);
  comparison$.set(null);
  researchView$.set("authors");
}

export const researchPane: Pane = {
  id: "research",
  title: "Research",
  key: "r",
  path: "research",
  Icon: FlaskConical,
  navigationOrder: 5.6,
  Body: lazyBody("research", async () => (await import("./Research")).Research),
  commands: [...Object.values(researchCommands), ...viewCommands],
  get list() {
    return shownList();
  },
  start: () => together(followScores(), forgetRuns),
};
