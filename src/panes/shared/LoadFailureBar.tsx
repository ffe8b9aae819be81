import type { ReactNode } from "react";
import { Alert } from "../../ui/feedback/Alert";
import { Button } from "../../ui/controls/Button";
import { grow } from "../../ui/styles/layout.css";
import * as css from "./LoadFailureBar.css";

interface Props {
  title: string;
  cause: string;
  onRetry?: () => unknown;
}

export function LoadFailureBar({ title, cause, onRetry }: Props): ReactNode {
  return (
    <div className={css.failure}>
      <div className={grow}>
        <Alert title={title}>{cause}</Alert>
      </div>
      {onRetry && (
        <Button scale="small" onClick={() => void onRetry()}>
          Try again
        </Button>
      )}
    </div>
  );
}
