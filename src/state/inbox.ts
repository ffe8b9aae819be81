import { value } from "./value";

export const unreadCount$ = value(0);
