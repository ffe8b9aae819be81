import { useValue } from "@legendapp/state/react";
import type { ReactNode } from "react";
import { CommandKeys } from "../../../commands/controls/CommandKeys";
import { coinSearch$, missingLeader$, postDeleted$, showHiddenLeader } from "../../../state/coins";
import { RowButton } from "../../../ui/controls/Button";
import { plain } from "../../../ui/display/format";
import { tone } from "../../../ui/styles/text.css";
import * as css from "../Tokens.css";

function MissingLeader({ symbol }: { symbol: string }): ReactNode {
  const why = useValue(() => missingLeader$.get());
  if (why === null) return null;
  return (
    <div className={css.missingLeader} role="status">
      <span>
        The leader, <bdi>{plain(symbol).toUpperCase()}</bdi>, is{" "}
        {why === "hidden" ? "hidden by your filters" : "no longer listed"}.
      </span>
      {why === "hidden" && (
        <RowButton onClick={showHiddenLeader}>
          Show it <CommandKeys id="tokens.showLeader" />
        </RowButton>
      )}
    </div>
  );
}

/** The post whose coins are listed. */
export function PinnedPost(): ReactNode {
  const { post, leader } = useValue(() => coinSearch$.get());
  const isDeleted = useValue(() => postDeleted$.get());
  if (!post) return null;
  const text = isDeleted ? "This post has been deleted." : plain(post.text);
  return (
    <>
      <div className={css.post} role="note" aria-label="The post">
        <p key={post.id_str} className={css.postText} title={text}>
          <span className={css.author}>{plain(post.user.name)}</span>{" "}
          <bdi translate="yes" className={isDeleted ? tone.notice : undefined}>
            {text}
          </bdi>
        </p>
      </div>
      {leader && <MissingLeader symbol={leader.symbol} />}
    </>
  );
}
