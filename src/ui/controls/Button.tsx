import type { RecipeVariants } from "@vanilla-extract/recipes";
import type { ComponentProps, ReactNode } from "react";
import { classes } from "../styles/classes";
import { button } from "./controls.css";

type Props = ComponentProps<"button"> & RecipeVariants<typeof button>;

export function Button({ look, scale, className, ...props }: Props): ReactNode {
  return <button type="button" className={classes(button({ look, scale }), className)} {...props} />;
}

/** For the mouse, inside a list. It never takes the focus, so a later Enter cannot press it by surprise. */
export function RowButton(props: Props): ReactNode {
  return <Button scale="small" tabIndex={-1} onMouseDown={(event) => event.preventDefault()} {...props} />;
}
