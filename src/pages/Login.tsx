import { useValue } from "@legendapp/state/react";
import { useMutation, useQuery } from "@tanstack/react-query";
import { Navigate } from "@tanstack/react-router";
import type { ReactNode } from "react";
import { instanceQuery } from "../services/queries";
import { enterPractice } from "../services/session";
import { user$ } from "../state/session";
import { Brand } from "../ui/Brand";
import { Button } from "../ui/Button";
import { muted, tone } from "../ui/text.css";
import * as css from "./Login.css";

export function Login(): ReactNode {
  const signedIn = useValue(() => user$.get() !== null);
  const instance = useQuery(instanceQuery).data;
  const practice = useMutation({ mutationFn: enterPractice });
  if (signedIn) return <Navigate to="/dashboard/$" params={{ _splat: "twitter-feed" }} replace />;
  return (
    <main className={css.page}>
      <div className={css.card}>
        <Brand size={28} />
        <h1 className={css.title}>Welcome to Mintwire</h1>
        {instance?.signIn.practice && (
          <>
            <p className={muted}>
              Practice has a simulated market and two wallets of play money. Nothing here is real.
            </p>
            <Button look="primary" scale="large" autoFocus onClick={() => practice.isPending || practice.mutate()}>
              {practice.isPending ? "Authenticating..." : "Enter practice"}
            </Button>
          </>
        )}
        {instance?.signIn.practice === false && (
          <p className={muted}>This server offers no way to sign in from here.</p>
        )}
        {practice.error && (
          <p className={tone.loss} role="alert">
            {practice.error.message}
          </p>
        )}
      </div>
    </main>
  );
}
