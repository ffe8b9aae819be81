import { user$ } from "../state/session";
import { ApiError, type Request, send } from "./http";
import { refreshSession } from "./session";

/** Calls the API as the signed-in user. An access token that has run out is renewed once. */
export async function api<Reply>(path: string, request?: Request): Promise<Reply> {
  try {
    return await send<Reply>(path, request, user$.peek()?.accessToken);
  } catch (error) {
    if (!(error instanceof ApiError) || error.code !== "auth.required") throw error;
    await refreshSession();
    return send<Reply>(path, request, user$.peek()?.accessToken);
  }
}
