import { type MouseEvent, type ReactNode, useContext } from "react";
import type { QuotedPost } from "../../../protocol/posts/post";
import { classes } from "../../ui/styles/classes";
import { plain } from "../../ui/display/format";
import * as css from "./PostCard.css";
import { InDialog, PostLink } from "./PostLink";
import { textRuns } from "./text-runs";

const LONG = { characters: 560, lines: 10 };

export const isLong = ({ text }: QuotedPost): boolean =>
  text.length > LONG.characters || text.split("\n").length > LONG.lines;

export function PostText({ post, onClick }: { post: QuotedPost; onClick?: () => void }): ReactNode {
  const cut = !useContext(InDialog) && isLong(post);
  /** Following a link, or selecting an address to copy, is not a click on the text. */
  function click({ target }: MouseEvent): void {
    if (!(target as Element).closest("a") && getSelection()?.isCollapsed !== false) onClick?.();
  }
  return (
    // Drawn anew when its text changes, since a translator will have replaced what is inside.
    <p
      key={post.text}
      translate="yes"
      className={classes(css.text, cut && css.cut, onClick && css.clickable)}
      onClick={click}
    >
      {textRuns(post).map(({ text, href }, index) =>
        href === undefined ? (
          plain(text)
        ) : (
          <PostLink key={index} href={href} className={css.entity}>
            {plain(text)}
          </PostLink>
        ),
      )}
    </p>
  );
}
