import type { Pane } from "../pane";

export const chartPane: Pane = { id: "chart", title: "Chart", key: "c", path: "chart", Body: () => null };
