import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { button } from "../../ui/controls/controls.css";

export const mainButton = button({ look: "primary", scale: "large" });

export function TerminalLink({ className = mainButton }: { className?: string }): ReactNode {
  return (
    <Link to="/dashboard/$" params={{ _splat: "twitter-feed" }} className={className}>
      Open the terminal
    </Link>
  );
}
