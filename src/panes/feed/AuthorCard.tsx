import { HoverCard } from "radix-ui";
import type { ReactElement, ReactNode } from "react";
import type { PostUser } from "../../../protocol/posts/post";
import * as css from "./PostCard.css";
import { AuthorProfile } from "./Profile";

export function AuthorCard({ user, trigger }: { user: PostUser; trigger: ReactElement }): ReactNode {
  return (
    <HoverCard.Root openDelay={300} closeDelay={200}>
      <HoverCard.Trigger asChild>{trigger}</HoverCard.Trigger>
      <HoverCard.Portal>
        <HoverCard.Content className={css.hoverCard} align="start" sideOffset={6} collisionPadding={8}>
          <AuthorProfile user={user} />
        </HoverCard.Content>
      </HoverCard.Portal>
    </HoverCard.Root>
  );
}
