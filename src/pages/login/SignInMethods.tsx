import { useValue } from "@legendapp/state/react";
import { Send } from "lucide-react";
import type { ReactNode } from "react";
import type { Instance } from "../../../protocol/instance/instance";
import { enterPractice, goToTelegram } from "../../services/account/sign-in";
import { signIn$ } from "../../state/session";
import { Button } from "../../ui/controls/Button";
import { Spinner } from "../../ui/feedback/Spinner";
import { muted } from "../../ui/styles/text.css";
import { OwnerLinkCommand } from "../../panes/shared/OwnerLinkCommand";
import { subheading } from "../PublicPage.css";
import { TelegramWidget } from "./TelegramWidget";

const AUTHENTICATING = "Authenticating...";

export function SignInMethods({ instance }: { instance: Instance }): ReactNode {
  const { signIn } = instance;
  const pending = useValue(() => signIn$.get().pending);
  if (signIn.practice) {
    return (
      <>
        <p className={muted}>Practice has a simulated market and two wallets of play money. Nothing here is real.</p>
        <Button look="primary" scale="large" autoFocus onClick={() => void enterPractice()}>
          {pending ? AUTHENTICATING : "Enter practice"}
        </Button>
      </>
    );
  }
  if (pending) return <Spinner>{AUTHENTICATING}</Spinner>;
  if (signIn.telegram === null) {
    return (
      <>
        <h2 className={subheading}>Sign in with your owner link</h2>
        <p className={muted}>
          Open the one-time link that Mintwire printed when it started. For a new one, run{" "}
          <OwnerLinkCommand instance={instance} /> on the server.
        </p>
      </>
    );
  }
  return (
    <>
      <h2 className={subheading}>Sign in with Telegram</h2>
      {signIn.telegram === "widget" ? (
        <TelegramWidget />
      ) : (
        <Button look="primary" scale="large" autoFocus onClick={() => void goToTelegram()}>
          <Send size={16} /> Continue with Telegram
        </Button>
      )}
      <p className={muted}>
        If this is your server, <OwnerLinkCommand instance={instance} /> prints a link that signs you in as its owner.
      </p>
    </>
  );
}
