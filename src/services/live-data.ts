import { observe } from "@legendapp/state";
import { QueryObserver } from "@tanstack/react-query";
import type { Cancel } from "../../protocol/base/clock";
import { chosenPreset$, funds$, receiveSettings, settings$, wallets$ } from "../state/account";
import { connection$, serverStatus$ } from "../state/connection";
import { currentTarget } from "../state/trading/target";
import type { PaneId } from "../ui/focus";
import { toast } from "../ui/toasts/toast";
import { syncFollowedWallets } from "./followed";
import { followLayouts } from "./account/layout-store";
import { refreshSession } from "./session";
import { onMessage } from "./socket-messages";
import { fetchAgain, queryClient, settingsQuery, walletsQuery } from "./queries";
import { openSocket, sendMessage } from "./socket";

/** The cursor must rest this long on a coin before the server is asked to arm it. */
const ARM_AFTER_MS = 60;
/** The server disarms a coin after a minute. */
const REARM_MS = 30_000;

let hasRunBefore = false;

function followServer(): Cancel[] {
  return [
    onMessage("status", ({ data }) => serverStatus$.set(data)),
    onMessage("wallet_funds", ({ data }) => funds$.set(data)),
    onMessage("changed", ({ data: { resource } }) => {
      void fetchAgain([resource]);
      // The session carries the plan's status.
      if (resource === "billing") void refreshSession();
    }),
    onMessage("error", ({ data }) => toast.error(data.error, { id: "server-error" })),
  ];
}

function armWhatTheCursorRestsOn(): Cancel {
  let timer: number | undefined;
  let armed = "";
  const stop = observe(() => {
    const target = connection$.get() === "connected" ? currentTarget() : undefined;
    // A protected order is built differently. The server knows of a new preset once the choice has been saved.
    const isProtected = chosenPreset$.get() === null && settings$.get()?.tradingPreferences.mevProtection;
    const key = target ? `${target.mint} ${target.wallet.id} ${isProtected}` : "";
    if (key === armed) return;
    armed = key;
    clearTimeout(timer);
    if (!target) return;
    const arm = (): void => {
      sendMessage({ method: "arm", data: { mint: target.mint, walletId: target.wallet.id } });
      timer = window.setTimeout(arm, REARM_MS);
    };
    timer = window.setTimeout(arm, ARM_AFTER_MS);
  });
  return () => {
    stop();
    clearTimeout(timer);
  };
}

function followQueries(): Cancel[] {
  // Nothing was heard while another page was shown, and no key may trade by the old wallet or amount meanwhile.
  for (const { queryKey } of [settingsQuery, walletsQuery]) void queryClient.resetQueries({ queryKey });
  if (hasRunBefore) void refreshSession();
  hasRunBefore = true;
  return [
    new QueryObserver(queryClient, settingsQuery).subscribe(({ data }) => receiveSettings(data ?? null)),
    new QueryObserver(queryClient, walletsQuery).subscribe(({ data }) => wallets$.set(data ?? null)),
    // Whatever changed before the socket opened went unannounced.
    connection$.onChange((state) => state === "connected" && void fetchAgain()),
    () => {
      settings$.set(null);
      chosenPreset$.set(null);
      wallets$.set(null);
    },
  ];
}

/** Feeds the terminal's state from the server for as long as the terminal is on screen. */
export function startLiveData(paneIds: readonly PaneId[]): Cancel {
  const stops = [
    ...followServer(),
    ...followQueries(),
    syncFollowedWallets(),
    followLayouts(paneIds),
    armWhatTheCursorRestsOn(),
    openSocket(),
  ];
  return () => stops.forEach((stop) => stop());
}
