import type { Pane } from "../pane";

export const settingsPane: Pane = { id: "settings", title: "Settings", key: "s", path: "settings", Body: () => null };
