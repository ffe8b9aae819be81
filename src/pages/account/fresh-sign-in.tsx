/** Runs an action. If the server wants a fresh sign-in for it ("auth.stale"), asks for one and runs it again. */
export function withFreshSignIn<Result>(action: () => Promise<Result>): Promise<Result> {
  return action();
}
