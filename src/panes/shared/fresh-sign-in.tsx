import { useValue } from "@legendapp/state/react";
import type { ComponentType, ReactNode } from "react";
import { sleep, systemClock } from "../../../protocol/base/clock";
import { ApiError } from "../../services/http";
import { instanceQuery, queryClient } from "../../services/queries";
import { signIn } from "../../services/account/sign-in";
import { value } from "../../ui/value";

/** A time-out, since the form that asked cannot be closed while this loads, and it blocks the trade keys. */
const LOADING_MS = 10_000;

let LoadedDialog: ComponentType<{ onDone: (signedIn: boolean) => void }> | undefined;

/** The actions that wait on the dialog. Each is told whether the user signed in. */
const waiting$ = value<((signedIn: boolean) => void)[]>([]);

function settle(signedIn: boolean): void {
  const waiting = waiting$.peek();
  waiting$.set([]);
  for (const resume of waiting) resume(signedIn);
}

async function signInAgain(): Promise<boolean> {
  // The practice trader has no credentials, so signs in again without a dialog.
  if ((await queryClient.query(instanceQuery)).signIn.practice) return signIn("practice").then(() => true);
  LoadedDialog ??= await Promise.race([
    import("./FreshSignInDialog").then(({ FreshSignInDialog }) => FreshSignInDialog).catch(() => undefined),
    sleep(systemClock, LOADING_MS).then(() => undefined),
  ]);
  if (!LoadedDialog)
    throw new Error("The sign-in dialog could not be loaded. Check the connection, and reload the page.");
  return new Promise((resume) => waiting$.set([...waiting$.peek(), resume]));
}

/** Runs an action. If the server wants a fresh sign-in for it ("auth.stale"), asks for one and runs it again. */
export async function withFreshSignIn<Result>(action: () => Promise<Result>): Promise<Result> {
  try {
    return await action();
  } catch (error) {
    if (error instanceof ApiError && error.code === "auth.stale" && (await signInAgain())) return action();
    throw error;
  }
}

/** Rendered once, beside the pages, so that it can open above the dialog that asked for it. */
export function FreshSignInPrompt(): ReactNode {
  const asked = useValue(() => waiting$.get().length > 0);
  return asked && LoadedDialog && <LoadedDialog onDone={settle} />;
}
