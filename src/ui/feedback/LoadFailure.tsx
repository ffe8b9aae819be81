import type { ReactNode } from "react";
import { Alert } from "./Alert";
import { Button } from "../controls/Button";
import * as css from "../../pages/billing/billing.css";

export function LoadFailure({ title, error, retry }: { title: string; error: Error; retry: () => unknown }): ReactNode {
  return (
    <div className={css.centred}>
      <Alert title={title}>{error.message}</Alert>
      <Button onClick={() => void retry()}>Try again</Button>
    </div>
  );
}
