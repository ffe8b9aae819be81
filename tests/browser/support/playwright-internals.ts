// Playwright has no public way to do these. kept-tab.spec.ts fails if a new version moves what they reach for.
import type { Page } from "@playwright/test";

const SET_CACHE_DISABLED = "Network.setCacheDisabled";

/** Takes back `page.clock` and `page.routeWebSocket`, from the next page that the tab loads. */
export async function forgetClockAndSockets(page: Page) {
  const connection = Reflect.get(page, "_connection");
  await connection.toImpl(page.context()).clock.uninstall({ race: (work: unknown) => work });

  const dispatcher = connection.toImpl(connection).existingDispatcher(connection.toImpl(page));
  await dispatcher._routeWebSocketInitScript?.dispose();
  dispatcher._routeWebSocketInitScript = undefined;
  Reflect.set(page, "_webSocketRoutes", []);
}

/** Any route makes Playwright empty the browser's cache and turn it off. This takes that switch away, and returns it. */
export function takeCacheSwitch(page: Page) {
  const session = Reflect.get(page, "_connection").toImpl(page).delegate._mainFrameSession._client;
  const send = session.send.bind(session);
  session.send = (method: string, params: unknown) =>
    method === SET_CACHE_DISABLED ? Promise.resolve() : send(method, params);
  return (isOn: boolean): Promise<void> => send(SET_CACHE_DISABLED, { cacheDisabled: !isOn });
}
