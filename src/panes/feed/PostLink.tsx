import { type ComponentProps, createContext, type ReactNode, useContext } from "react";
import { OutLink } from "../../ui/controls/OutLink";

/** In the feed, links are for the mouse and the keys belong to the list. In a dialog, Tab reaches each of them. */
export const InDialog = createContext(false);

export function PostLink(props: ComponentProps<"a">): ReactNode {
  if (useContext(InDialog)) return <OutLink {...props} />;
  return <OutLink tabIndex={-1} onMouseDown={(event) => event.preventDefault()} {...props} />;
}
