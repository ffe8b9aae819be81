import { useValue } from "@legendapp/state/react";
import type { ErrorComponentProps } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { messageOf } from "../../protocol/base/errors";
import { OUTAGE_TITLES } from "../../protocol/instance/outage-text";
import { outage$ } from "../state/outage";
import { Alert } from "../ui/feedback/Alert";
import { Button } from "../ui/controls/Button";
import { Spinner } from "../ui/feedback/Spinner";
import { centred } from "./PublicPage.css";

export function Waiting(): ReactNode {
  const outage = useValue(() => outage$.get());
  return (
    <main className={centred}>
      <Spinner />
      {outage && <Alert title={OUTAGE_TITLES[outage]}>This page opens by itself when it is back.</Alert>}
    </main>
  );
}

export function Crashed({ error }: ErrorComponentProps): ReactNode {
  return (
    <main className={centred}>
      <Alert title="This page could not be shown">{messageOf(error)}</Alert>
      <Button autoFocus onClick={() => location.reload()}>
        Reload
      </Button>
    </main>
  );
}
