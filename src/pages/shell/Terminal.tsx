import { useValue } from "@legendapp/state/react";
import { useRouter } from "@tanstack/react-router";
import { type ReactNode, useEffect, useLayoutEffect } from "react";
import { listenToKeys } from "../../commands/keyboard";
import { registerCommands, registerPaletteItems } from "../../commands/registry";
import { followTrades } from "../../commands/trades";
import { paneIds, panes } from "../../panes";
import { builtInCommands } from "../../panes/commands";
import { SoundBanner } from "../../panes/feed/SoundBanner";
import { NoWalletDialog } from "../../panes/wallets/NoWalletDialog";
import { Workspace } from "../../panes/workspace/Workspace";
import { startLiveData } from "../../services/live-data";
import { dropLeftoverPresses } from "../../ui/controls/leftover-presses";
import { overlay$ } from "../../ui/dialogs/overlay";
import { smallScreen$ } from "../../state/screen";
import { registerTargets } from "../../state/trading/target";
import { PhoneNavigation, SideNavigation } from "./Navigation";
import { Notices } from "./Notices";
import { followPaneRoute } from "./pane-route";
import { Portfolio } from "./Portfolio";
import * as css from "./shell.css";
import { StatusBar } from "./StatusBar";
import { TopBar } from "./TopBar";
import { usePaperLook } from "./Mode";

// Before the first render, so that every pane is drawn with its keys.
registerCommands(builtInCommands);
registerPaletteItems(panes.flatMap((pane) => pane.paletteItems ?? []));
registerTargets(panes);

function Overlay(): ReactNode {
  return useValue(() => overlay$.get());
}

export function Terminal(): ReactNode {
  const small = useValue(() => smallScreen$.get());
  const { history } = useRouter();
  useLayoutEffect(() => followPaneRoute(history), [history]);
  useEffect(() => {
    const stops = [...panes.map((pane) => pane.start?.()), followTrades(), startLiveData(paneIds)];
    return () => stops.forEach((stop) => stop?.());
  }, []);
  usePaperLook();
  useEffect(listenToKeys, []);
  useEffect(dropLeftoverPresses, []);
  return (
    <div className={css.shell}>
      <TopBar />
      <Notices />
      <SoundBanner />
      <div className={css.middle}>
        {!small && <SideNavigation />}
        <Workspace />
        {!small && <Portfolio />}
      </div>
      <StatusBar />
      {small && <PhoneNavigation />}
      <Overlay />
      <NoWalletDialog />
    </div>
  );
}
