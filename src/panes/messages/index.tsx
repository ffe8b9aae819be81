import type { Pane } from "../pane";

export const messagesPane: Pane = { id: "messages", title: "Messages", key: "m", path: "messages", Body: () => null };
