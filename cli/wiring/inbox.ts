import type { InboxParts } from "../../server/inbox/parts";
import type { Given, Wired } from "./surroundings";

export const wireInbox: (given: Given) => Wired<InboxParts> = () => ({ parts: {}, running: [] });
