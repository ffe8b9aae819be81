import type { User } from "../../protocol/accounts/user";
import { value } from "../ui/value";

export const user$ = value<User | null>(null);
/** Whether the server has yet said if anyone is signed in. */
export const sessionChecked$ = value(false);

/** How the latest attempt to sign in stands. */
export const signIn$ = value<{ pending?: boolean; error?: string; isNew?: boolean }>({});
