import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { TELEGRAM_WIDGET_SCRIPT } from "../../../protocol/instance/instance";
import { send } from "../../services/http";
import { isSigningInAgain } from "../../services/account/sign-in";
import { Alert } from "../../ui/feedback/Alert";
import { Spinner } from "../../ui/feedback/Spinner";

const FAILURE = "Telegram's sign-in button could not be loaded";

/** It signs in by loading a new page, so Telegram's script is gone before the terminal opens. */
export function TelegramWidget(): ReactNode {
  const holder = useRef<HTMLDivElement>(null);
  const [state, setState] = useState<"loading" | "ready" | "failed">("loading");
  const { data: bot, error } = useQuery({
    queryKey: ["telegram-bot"],
    queryFn: () => send<{ username: string }>("/auth/telegram-bot", { failure: FAILURE }),
    retry: false,
  });

  useEffect(() => {
    const parent = holder.current;
    if (!bot || !parent) return;
    const script = Object.assign(document.createElement("script"), { src: `${TELEGRAM_WIDGET_SCRIPT}?22` });
    Object.assign(script.dataset, {
      telegramLogin: bot.username,
      size: "large",
      radius: "6",
      requestAccess: "write",
      authUrl: location.origin + (isSigningInAgain() ? "/login" : "/api/auth/telegram-callback"),
    });
    script.onerror = () => setState("failed");
    script.onload = () => {
      parent.querySelector("iframe")?.setAttribute("title", "Sign in with Telegram");
      setState("ready");
    };
    parent.append(script);
    return () => parent.replaceChildren();
  }, [bot]);

  if (error) return <Alert>{error.message}</Alert>;
  return (
    <div>
      {state === "loading" && <Spinner />}
      {state === "failed" && <Alert title={FAILURE}>A content blocker may be stopping telegram.org.</Alert>}
      {/* A frame whose colour scheme differs from the page's gets an opaque background. */}
      <div ref={holder} style={{ colorScheme: "light" }} />
    </div>
  );
}
