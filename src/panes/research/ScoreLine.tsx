import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import type { PostUser } from "../../../protocol/posts/post";
import { authorOf, isSameAuthor } from "../../../protocol/posts/tiers";
import type { AuthorScore } from "../../../protocol/research/replay";
import { counted, fixed, MINUS } from "../../ui/display/format";
import { scores$ } from "./scores";

function scoreText({ traded, score }: AuthorScore): string {
  const posts = counted(traded, "post");
  if (!score || score.medianPercent === null) return posts;
  const median = `${score.medianPercent < 0 ? MINUS : "+"}${fixed(score.medianPercent, 0)}%`;
  return `${posts} · median ${median} · ${Math.round((100 * score.wins) / score.count)}% won, at your delay`;
}

/** What the user's usual trade made of this author's posts. It is drawn while empty too, to hold its place. */
export function ScoreLine({ user, className }: { user: PostUser; className: string }): ReactNode {
  const scores = useValue(() => scores$.get().data);
  const poster = authorOf(user);
  const found = scores?.authors.find(({ author, traded }) => traded > 0 && isSameAuthor(author, poster));
  const basis = `${scores?.simulated ? "Simulated. " : ""}A replay of your usual trade. ${scores?.description}`;
  return (
    <p className={className} title={found && `${scoreText(found)}\n${basis}`}>
      {found && scoreText(found)}
    </p>
  );
}
