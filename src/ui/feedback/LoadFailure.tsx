import type { ReactNode } from "react";
import { centredStack } from "../styles/layout.css";
import { Alert } from "./Alert";
import { Button } from "../controls/Button";

export function LoadFailure({ title, error, retry }: { title: string; error: Error; retry: () => unknown }): ReactNode {
  return (
    <div className={centredStack}>
      <Alert title={title}>{error.message}</Alert>
      <Button onClick={() => void retry()}>Try again</Button>
    </div>
  );
}
