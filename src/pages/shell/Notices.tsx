import { useValue } from "@legendapp/state/react";
import { Link } from "@tanstack/react-router";
import { TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import { OUTAGE_TITLES } from "../../../protocol/instance/outage-text";
import { fetchKeymapAgain, stored$ } from "../../commands/keymap/store";
import { runCommand } from "../../commands/registry";
import {
  fetchLayoutsAgain,
  type LayoutFault,
  layoutFault$,
  storeLayouts,
  unsavedCause$,
} from "../../services/account/layout-store";
import { signedSol } from "../../state/trading/amount-text";
import { automation$, today } from "../../state/trading/automation";
import { isLive, serverStatus$, unreachable$ } from "../../state/connection";
import { exitsWait, outage$ } from "../../state/outage";
import { user$ } from "../../state/session";
import { Button } from "../../ui/controls/Button";
import { button } from "../../ui/controls/controls.css";
import { clockTime } from "../../ui/display/format";
import { grow } from "../../ui/styles/layout.css";
import { strong } from "../../ui/styles/text.css";
import * as css from "./shell.css";
import { onPaper } from "../../state/account";

const STILL_WORKS = "Selling, exits and withdrawals still work.";
const UNREACHABLE = "The figures shown are old, and exits run only if it is still up. This page reconnects by itself.";
const LAYOUT_FAULTS: Record<LayoutFault, { title: string; text: string; action: string; run: () => unknown }> = {
  damaged: {
    title: "Your stored layouts are damaged.",
    text: "The default is shown. They have been left as they are, so changes last only in this tab.",
    action: "Replace them…",
    run: () => runCommand("layout.replaceDamaged"),
  },
  unread: {
    title: "Your layouts could not be loaded.",
    text: "The default is shown, and changes to it are not stored.",
    action: "Try again",
    run: fetchLayoutsAgain,
  },
  unsaved: {
    title: "Your layout could not be stored.",
    text: "It is kept in this tab.",
    action: "Try again",
    run: storeLayouts,
  },
};

function Notice({ title, text, children }: { title: string; text: string; children?: ReactNode }): ReactNode {
  return (
    <div className={css.notice} role="status">
      <TriangleAlert size={15} />
      <p className={grow}>
        <span className={strong}>{title}</span> {text}
      </p>
      {children}
    </div>
  );
}

function OutageNotice(): ReactNode {
  const outage = useValue(() => outage$.get());
  const exits = useValue(exitsWait) ? "Exits wait too" : "Exits do not need this link";
  const unreachable = useValue(() => unreachable$.get());
  if (!outage) return unreachable && <Notice title="The server is not answering." text={UNREACHABLE} />;
  const text = `New orders are refused, and the figures shown are old. ${exits}. Everything resumes by itself.`;
  return <Notice title={OUTAGE_TITLES[outage]} text={text} />;
}

/**
 * Shows only the worst fault. Some are permanent limits of a plan, so each can be dismissed until the page is reloaded.
 */
function NodeFault(): ReactNode {
  const [dismissed, setDismissed] = useState<string[]>([]);
  const faults = useValue(() => (isLive() ? serverStatus$.get()?.nodeFaults : undefined));
  const fault = faults?.find(({ id }) => !dismissed.includes(id));
  // A dismissed fault that clears is shown again if it returns.
  const lasting = dismissed.filter((id) => !faults || faults.some((current) => current.id === id));
  if (lasting.length < dismissed.length) setDismissed(lasting);
  if (!fault) return null;
  return (
    <Notice title={`${fault.what}.`} text={fault.effect}>
      <Button scale="small" onClick={() => setDismissed([...dismissed, fault.id])}>
        Dismiss
      </Button>
    </Notice>
  );
}

function Expired(): ReactNode {
  const user = useValue(() => user$.get());
  const paper = useValue(onPaper);
  if (user?.subscriptionStatus !== "expired") return null;
  return (
    <Notice
      title={user.neverPaid ? "You have no plan." : "Your subscription expired."}
      text={
        paper ? "Paper wallets need none. Buying with real money does." : `Buying needs a current plan. ${STILL_WORKS}`
      }
    >
      <Link to="/plans" className={button({ scale: "small" })}>
        See plans
      </Link>
    </Notice>
  );
}

function Halted(): ReactNode {
  const haltedAt = useValue(() => automation$.pick((state) => state.haltedAt));
  if (!haltedAt) return null;
  return (
    <Notice title="Buys halted." text={`The panic command stopped buying at ${clockTime(haltedAt)}. ${STILL_WORKS}`}>
      <Button scale="small" onClick={() => runCommand("automations.resume")}>
        Resume buying
      </Button>
    </Notice>
  );
}

function LossLock(): ReactNode {
  const realised = useValue(() => (today()?.lossLocked ? today()?.realisedTodayLamports : undefined));
  const paper = useValue(onPaper);
  if (realised === undefined) return null;
  return (
    <Notice
      title={paper ? "Daily loss lock, on paper." : "Daily loss lock."}
      text={`${signedSol(realised)} SOL realised today, so buys are refused until midnight UTC. ${STILL_WORKS}`}
    >
      <Button scale="small" onClick={() => runCommand("go.settings")}>
        See limits
      </Button>
    </Notice>
  );
}

function LayoutNotice(): ReactNode {
  const fault = useValue(() => layoutFault$.get());
  const cause = useValue(() => unsavedCause$.get());
  if (!fault) return null;
  const { title, text, action, run } = LAYOUT_FAULTS[fault];
  return (
    <Notice title={title} text={fault === "unsaved" ? `${text} ${cause}` : text}>
      <Button scale="small" onClick={() => void run()}>
        {action}
      </Button>
    </Notice>
  );
}

function KeymapNotice(): ReactNode {
  const state = useValue(() => stored$.get().state);
  if (state !== "unreachable" && state !== "damaged") return null;
  const damaged = state === "damaged";
  return (
    <Notice
      title={damaged ? "Your keymap is damaged." : "Failed to fetch your keymap."}
      text="Trade keys are off, since you may have changed them. The palette and the buttons still trade."
    >
      <Button scale="small" onClick={() => (damaged ? runCommand("keymap.edit") : void fetchKeymapAgain())}>
        {damaged ? "Edit keys" : "Try again"}
      </Button>
    </Notice>
  );
}

/** Conditions that last, and so need more than a toast. */
export function Notices(): ReactNode {
  return (
    <>
      <OutageNotice />
      <NodeFault />
      <Halted />
      <LossLock />
      <Expired />
      <KeymapNotice />
      <LayoutNotice />
    </>
  );
}
