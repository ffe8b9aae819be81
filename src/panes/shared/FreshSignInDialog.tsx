import { useValue } from "@legendapp/state/react";
import { useMutation, useQuery } from "@tanstack/react-query";
import { Send } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { instanceQuery } from "../../services/queries";
import { refreshSession } from "../../services/session";
import { onSignIn, SIGN_IN_AGAIN_PAGE, signIn } from "../../services/account/sign-in";
import { user$ } from "../../state/session";
import { Alert } from "../../ui/feedback/Alert";
import { Button } from "../../ui/controls/Button";
import { Dialog } from "../../ui/dialogs/Dialog";
import { Field } from "../../ui/forms/Field";
import { OwnerLinkCommand } from "./OwnerLinkCommand";

/** People paste the link, the token alone, or all that the command printed, perhaps wrapped by their terminal. */
const tokenIn = (pasted: string): string => pasted.replace(/\s/g, "").replace(/^.*owner=/, "");

/** In a window of its own: the action stays as it was typed, and Telegram's script stays out of the terminal. */
function TelegramButton(): ReactNode {
  const [blocked, setBlocked] = useState(false);
  const open = (): void => setBlocked(!window.open(SIGN_IN_AGAIN_PAGE, "_blank", "popup,width=560,height=720"));
  return (
    <>
      <Button look="primary" scale="large" onClick={open}>
        <Send size={16} /> Sign in with Telegram
      </Button>
      {blocked && <Alert>The browser blocked the sign-in window. Allow pop-ups for this site and try again.</Alert>}
    </>
  );
}

export function FreshSignInDialog({ onDone }: { onDone: (signedIn: boolean) => void }): ReactNode {
  const instance = useQuery(instanceQuery).data;
  const userId = useValue(() => user$.get()?.id);
  const takesLink = useValue(() => user$.get()?.account !== "telegram");
  const [link, setLink] = useState("");
  const confirm = useMutation({
    mutationFn: async () => {
      await refreshSession();
      await signIn("owner", { token: tokenIn(link) });
    },
    onSuccess: () => onDone(true),
  });
  useEffect(() => onSignIn(() => void refreshSession().then(() => onDone(true))), [onDone]);
  useEffect(() => {
    if (userId === undefined) onDone(false);
  }, [userId, onDone]);

  return (
    <Dialog
      title="Confirm that it is you"
      description="This needs a sign-in from the last five minutes. It goes ahead as soon as you have signed in."
      onClose={() => onDone(false)}
      onSubmit={() => link.trim() && !confirm.isPending && confirm.mutate()}
      footer={
        <>
          <Button onClick={() => onDone(false)}>Cancel</Button>
          {takesLink && (
            <Button type="submit" look="primary" disabled={!link.trim()}>
              {confirm.isPending ? "Authenticating..." : "Confirm"}
            </Button>
          )}
        </>
      }
    >
      {instance?.signIn.telegram && <TelegramButton />}
      {takesLink && instance && (
        <Field
          label="Owner link"
          value={link}
          onChange={setLink}
          error={confirm.error?.message}
          hint={
            <>
              Run <OwnerLinkCommand instance={instance} /> on the server, and paste what it prints.
            </>
          }
        />
      )}
    </Dialog>
  );
}
