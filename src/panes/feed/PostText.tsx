import type { ReactNode } from "react";
import type { QuotedPost } from "../../../protocol/post";
import { OutLink } from "../../ui/OutLink";
import { link } from "../../ui/text.css";
import * as css from "./PostCard.css";
import { textRuns } from "./text-runs";

export function PostText({ post }: { post: QuotedPost }): ReactNode {
  return (
    <p className={css.text}>
      {textRuns(post).map(({ text, href }, index) =>
        href === undefined ? (
          text
        ) : (
          <OutLink key={index} href={href} className={link} tabIndex={-1}>
            {text}
          </OutLink>
        ),
      )}
    </p>
  );
}
