import { useValue } from "@legendapp/state/react";
import { type MouseEvent, type ReactNode, useContext } from "react";
import type { QuotedPost } from "../../../protocol/posts/post";
import { classes } from "../../ui/styles/classes";
import { plain } from "../../ui/display/format";
import { settingsOrDefaults } from "../../state/account";
import * as css from "./PostCard.css";
import { InDialog, PostLink } from "./PostLink";
import { textRuns } from "./text-runs";
import { highlight } from "./highlights";

const LONG = { characters: 560, lines: 10 };

export const isLong = ({ text }: QuotedPost): boolean =>
  text.length > LONG.characters || text.split("\n").length > LONG.lines;

function Highlighted({ text, words }: { text: string; words: readonly string[] }): ReactNode {
  return highlight(plain(text), words).map((piece, index) =>
    piece.isMarked ? (
      <mark key={index} className={css.highlighted}>
        {piece.text}
      </mark>
    ) : (
      piece.text
    ),
  );
}

export function PostText({ post, onClick }: { post: QuotedPost; onClick?: () => void }): ReactNode {
  const cut = !useContext(InDialog) && isLong(post);
  const words = useValue(() => settingsOrDefaults().feedTriage.highlightedWords);
  /** Following a link, or selecting an address to copy, is not a click on the text. */
  function click({ target }: MouseEvent): void {
    if (!(target as Element).closest("a") && getSelection()?.isCollapsed !== false) onClick?.();
  }
  return (
    // Drawn anew when its text changes, since a translator will have replaced what is inside.
    <p
      key={[post.text, ...words].join()}
      translate="yes"
      className={classes(css.text, cut && css.cut, onClick && css.clickable)}
      onClick={click}
    >
      {textRuns(post).map(({ text, href }, index) =>
        href === undefined ? (
          <Highlighted key={index} text={text} words={words} />
        ) : (
          <PostLink key={index} href={href} className={css.entity}>
            <Highlighted text={text} words={words} />
          </PostLink>
        ),
      )}
    </p>
  );
}
