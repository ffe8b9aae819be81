/** Something that a user should hear of even if no tab is open. */
export interface Notice {
  userId: string;
  /** The same event always has the same id, so telling of it twice is harmless. */
  id: string;
  kind: "fill" | "failure" | "exit" | "warning" | "recovery" | "alert";
  title: string;
  body: string;
  mint?: string;
  /** The wallet that it concerns, so that a paper wallet's can be marked. */
  walletId?: string | null;
  /** The user did it by hand and has seen it happen, so it is stored as read. */
  read?: boolean;
  /** An exit that a stop fired, and no take-profit alone. It has a sound of its own. */
  isStop?: boolean;
}
