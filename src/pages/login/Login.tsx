import { useValue } from "@legendapp/state/react";
import { useQuery } from "@tanstack/react-query";
import { Link, Navigate } from "@tanstack/react-router";
import { type ReactNode, useEffect } from "react";
import { instanceQuery } from "../../services/queries";
import { refreshSession } from "../../services/session";
import { isSigningInAgain } from "../../services/account/sign-in";
import { sessionChecked$, signIn$, user$ } from "../../state/session";
import { Alert } from "../../ui/feedback/Alert";
import { Button } from "../../ui/controls/Button";
import { Spinner } from "../../ui/feedback/Spinner";
import { inlineLink, muted } from "../../ui/styles/text.css";
import { PublicPage } from "../PublicPage";
import { columns, heading, panel } from "../PublicPage.css";
import { SamplePost, Samples } from "../samples/Samples";
import { SampleCoins } from "../samples/SampleTables";
import { SignInMethods } from "./SignInMethods";

function Methods(): ReactNode {
  const { data, error, refetch } = useQuery({ ...instanceQuery, retry: false });
  const checked = useValue(() => sessionChecked$.get());
  if (data && checked) return <SignInMethods instance={data} />;
  if (!error) return <Spinner />;
  return (
    <>
      <Alert title={error.message}>Check that Mintwire is running.</Alert>
      <Button scale="large" autoFocus onClick={() => void refreshSession().then(() => refetch())}>
        Try again
      </Button>
    </>
  );
}

export function Login(): ReactNode {
  const signedIn = useValue(() => user$.get() !== null);
  const { pending, error, isNew } = useValue(() => signIn$.get());
  const again = isSigningInAgain();
  useEffect(() => () => signIn$.set({ pending: signIn$.peek().pending }), []);
  if (signedIn && !again && !pending && !error) {
    if (isNew) return <Navigate to="/onboarding" replace />;
    return <Navigate to="/dashboard/$" params={{ _splat: "twitter-feed" }} replace />;
  }
  const form = (
    <div className={panel}>
      <h1 className={heading}>{again ? "Confirm that it is you" : "Welcome to Mintwire"}</h1>
      {error && <Alert>{error}</Alert>}
      <Methods />
      {!again && (
        <p className={muted}>
          New here?{" "}
          <Link to="/onboarding" className={inlineLink}>
            Take the one-minute tour
          </Link>
        </p>
      )}
    </div>
  );
  return (
    <PublicPage title="Sign in" width={again ? 480 : 980}>
      {again ? (
        form
      ) : (
        <div className={columns}>
          {form}
          <Samples>
            <SamplePost />
            <SampleCoins />
          </Samples>
        </div>
      )}
    </PublicPage>
  );
}
