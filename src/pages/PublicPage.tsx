import { useValue } from "@legendapp/state/react";
import { useQuery } from "@tanstack/react-query";
import { Link, useLocation } from "@tanstack/react-router";
import { type ReactNode, useEffect } from "react";
import { instanceQuery } from "../services/queries";
import { logOut } from "../services/session";
import { user$ } from "../state/session";
import { Brand } from "../ui/display/Brand";
import { Button } from "../ui/controls/Button";
import { button, chip } from "../ui/controls/controls.css";
import { toast } from "../ui/toasts/toast";
import * as css from "./PublicPage.css";

interface Props {
  /** For the browser's tab. */
  title?: string;
  /** The widest that the content may be, in pixels. */
  width?: number;
  children: ReactNode;
}

const navLink = button({ look: "quiet" });

function Navigation(): ReactNode {
  const status = useValue(() => user$.get()?.subscriptionStatus);
  const onLogin = useLocation({ select: ({ pathname }) => pathname === "/login" });
  return (
    <nav className={css.navigation} aria-label="Site">
      <Link to="/onboarding" className={navLink}>
        Tour
      </Link>
      <Link to="/plans" className={navLink}>
        Plans
      </Link>
      {status === undefined && !onLogin && (
        <Link to="/login" className={button()}>
          Sign in
        </Link>
      )}
      {status === "inactive" && (
        <Button onClick={() => void logOut().catch(() => toast.error("Logout failed"))}>Logout</Button>
      )}
      {(status === "active" || status === "expired") && (
        <Link to="/dashboard/$" params={{ _splat: "twitter-feed" }} className={button()}>
          Terminal
        </Link>
      )}
    </nav>
  );
}

/** The frame of every page outside the terminal. It supplies the `main` landmark; the page supplies the `h1`. */
export function PublicPage({ title, width = 1_120, children }: Props): ReactNode {
  const mode = useQuery(instanceQuery).data?.mode;
  useEffect(() => {
    document.title = title ? `${title} · Mintwire` : "Mintwire";
    return () => void (document.title = "Mintwire");
  }, [title]);
  return (
    <div className={css.page}>
      <header className={css.header}>
        <Link to="/">
          <Brand size={24} />
        </Link>
        {mode && <span className={chip({ look: mode === "live" ? "alarm" : "notice" })}>{mode.toUpperCase()}</span>}
        <Navigation />
      </header>
      <main className={css.main} style={{ maxWidth: width }}>
        {children}
      </main>
      <footer className={css.footer}>
        {mode === "practice"
          ? "This is practice mode. The market, the posts and the money are all simulated."
          : "New tokens can lose all their value in seconds. Trade only what you can afford to lose."}
      </footer>
    </div>
  );
}
