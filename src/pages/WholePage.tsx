import type { ErrorComponentProps } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { messageOf } from "../../protocol/errors";
import { Alert } from "../ui/Alert";
import { Button } from "../ui/Button";
import { Spinner } from "../ui/Spinner";
import { centred } from "./PublicPage.css";

export function Waiting(): ReactNode {
  return (
    <main className={centred}>
      <Spinner />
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
