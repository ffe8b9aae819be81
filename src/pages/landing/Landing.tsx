import { Link, useNavigate } from "@tanstack/react-router";
import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../../ui/controls/Button";
import { Keys } from "../../ui/controls/Keys";
import { inlineLink, muted } from "../../ui/styles/text.css";
import { PublicPage } from "../PublicPage";
import { actions, columns, lead } from "../PublicPage.css";
import { Carousel } from "./Carousel";
import { Figures } from "./Figures";
import * as css from "./Landing.css";

export function Landing(): ReactNode {
  const navigate = useNavigate();
  return (
    <PublicPage>
      <div className={columns}>
        <div className={css.pitch}>
          <p className={css.eyebrow}>A keyboard-driven terminal for Solana launches</p>
          <h1 className={css.headline}>From post to position in two keys.</h1>
          <p className={lead}>
            Mintwire keeps the post attached to the trade: a rule buys on it, an exit sells if it is deleted, and a
            replay shows whose posts would have paid. Try all of it on paper first.
          </p>
          <div className={actions}>
            <Button look="primary" scale="large" autoFocus onClick={() => void navigate({ to: "/dashboard/$" })}>
              Get Started <ArrowRight size={16} />
            </Button>
            <Button scale="large" onClick={() => void navigate({ to: "/login" })}>
              Start Trading
            </Button>
          </div>
          <p className={muted}>
            Press <Keys binding="enter" /> to begin, or{" "}
            <Link to="/onboarding" className={inlineLink}>
              take the one-minute tour
            </Link>
            .
          </p>
        </div>
        <Carousel />
      </div>
      <Figures />
    </PublicPage>
  );
}
