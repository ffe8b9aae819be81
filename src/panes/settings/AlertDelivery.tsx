import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { AlertDelivery as Delivery } from "../../../protocol/notifications/alerts";
import { api } from "../../services/api";
import { notificationPermission, type Permission, showNotification } from "../../services/notifications/browser-alerts";
import { queryClient } from "../../services/queries";
import { Button } from "../../ui/controls/Button";
import { toast } from "../../ui/toasts/toast";
import { Section } from "./Section";
import * as css from "./settings.css";

const queryKey = ["alerts"];
const BROWSER_STATES: Record<Permission, string> = {
  granted: "Allowed.",
  default: "Not allowed yet.",
  denied: "Blocked. Allow notifications in this site's settings.",
  unsupported: "This browser offers none here. They need https, or this machine.",
};

function Channel({ name, state, children }: { name: string; state: string; children: ReactNode }): ReactNode {
  return (
    <div className={css.channel} role="group" aria-label={name}>
      <p>
        {name}
        <span className={css.channelState}>{state}</span>
      </p>
      {children}
    </div>
  );
}

function TelegramChannel(): ReactNode {
  const { data, error } = useQuery({ queryKey, queryFn: () => api<Delivery>("/alerts") });
  const test = useMutation({
    mutationFn: () => api<Delivery>("/alerts/test", { method: "POST" }),
    onSuccess(delivery) {
      queryClient.setQueryData(queryKey, delivery);
      if (delivery.telegramObstacle) toast.error("The test was not sent", { description: delivery.telegramObstacle });
      else toast.success("Test sent to Telegram");
    },
    onError: ({ message }) => toast.error("The test was not sent", { description: message }),
  });
  return (
    <Channel name="Telegram" state={data ? (data.telegramObstacle ?? "Set up.") : (error?.message ?? "Checking...")}>
      {data?.telegramSetUp && (
        <Button scale="small" onClick={() => test.isPending || test.mutate()}>
          {test.isPending ? "Sending..." : "Send a test"}
        </Button>
      )}
    </Channel>
  );
}

function BrowserChannel(): ReactNode {
  const [permission, setPermission] = useState(notificationPermission);
  const ask = (): void => void Notification.requestPermission().then(setPermission);
  const test = (): void =>
    showNotification({ id: `test:${Date.now()}`, title: "Test alert", body: "Mintwire can reach you here." });
  return (
    <Channel name="This browser" state={BROWSER_STATES[permission]}>
      {(permission === "default" || permission === "granted") && (
        <Button scale="small" onClick={permission === "granted" ? test : ask}>
          {permission === "granted" ? "Show a test" : "Allow"}
        </Button>
      )}
    </Channel>
  );
}

export function AlertDelivery(): ReactNode {
  return (
    <Section title="Alert Delivery" description="Try each channel before you rely on it.">
      <TelegramChannel />
      <BrowserChannel />
    </Section>
  );
}
