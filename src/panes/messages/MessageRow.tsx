import { BellRing, CircleCheck, CircleX, type LucideIcon, ShieldCheck, PlugZap, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { InboxEntry } from "../../../protocol/notifications/inbox";
import { markRead } from "../../services/notifications/inbox";
import { Age } from "../../ui/display/Age";
import { RowButton } from "../../ui/controls/Button";
import { classes } from "../../ui/styles/classes";
import type { RowProps } from "../../ui/lists/CursorGrid";
import { plain } from "../../ui/display/format";
import { grow, pushRight, row } from "../../ui/styles/layout.css";
import { clipped, label, strong } from "../../ui/styles/text.css";
import { openMessage } from "./commands";
import * as css from "./MessageRow.css";

const KINDS: Record<InboxEntry["kind"], [name: string, icon: LucideIcon]> = {
  fill: ["Fill", CircleCheck],
  failure: ["Failure", CircleX],
  exit: ["Exit", ShieldCheck],
  warning: ["Warning", TriangleAlert],
  alert: ["Alert", BellRing],
  recovery: ["Recovery", PlugZap],
};

export function MessageRow({ item: entry }: RowProps<InboxEntry>): ReactNode {
  const { kind, title, body, mint, createdAt, read } = entry;
  const [name, Icon] = KINDS[kind];
  return (
    <div className={css.message} onClick={() => markRead([entry])}>
      <Icon size={16} className={css.icon[kind]} role="img" aria-label={name} />
      <div className={grow}>
        <div className={row}>
          <span className={classes(clipped, !read && strong)}>{plain(title)}</span>
          {!read && <span className={css.unread} role="img" aria-label="Unread" />}
          <Age since={createdAt} className={classes(label, pushRight)} />
        </div>
        <div className={css.detail}>
          <p className={css.body}>{plain(body)}</p>
          {mint !== null && (
            <RowButton
              look="quiet"
              onClick={(event) => {
                event.stopPropagation();
                openMessage(entry);
              }}
            >
              Show coin
            </RowButton>
          )}
        </div>
      </div>
    </div>
  );
}
