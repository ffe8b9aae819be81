import type { ReactNode } from "react";
import { Alert } from "../../ui/feedback/Alert";
import { Button } from "../../ui/controls/Button";
import { grow } from "../../ui/styles/layout.css";
import * as css from "./LoadFailureBar.css";

export function LoadFailureBar({
  title,
  error,
  onRetry,
}: {
  title: string;
  error: Error;
  onRetry: () => unknown;
}): ReactNode {
  return (
    <div className={css.failure}>
      <div className={grow}>
        <Alert title={title}>{error.message}</Alert>
      </div>
      <Button scale="small" onClick={() => void onRetry()}>
        Try again
      </Button>
    </div>
  );
}
