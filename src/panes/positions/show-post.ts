import { createElement } from "react";
import type { Position } from "../../../protocol/trading/position";
import { openWhenLoaded } from "../../ui/dialogs/lazy-dialogs";

export function showPost({ postId }: Pick<Position, "postId">): void {
  if (postId === null) return;
  openWhenLoaded(
    import("./TradedPostDialog").then(({ TradedPostDialog }) => createElement(TradedPostDialog, { postId })),
  );
}
