export type InboxParts = object;
