import { batch, observe } from "@legendapp/state";
import { QueryObserver } from "@tanstack/react-query";
import { toast } from "sonner";
import type { Cancel } from "../../protocol/clock";
import type { ServerMessage } from "../../protocol/socket";
import { funds$, settings$, wallets$ } from "../state/account";
import { coinSearch$, coinsLoading$, receiveCoins } from "../state/coins";
import { connection$, serverStatus$ } from "../state/connection";
import { addMissedPosts, addPost } from "../state/feed";
import { receiveOrders } from "../state/orders";
import { receivePositions } from "../state/positions";
import { currentTarget } from "../state/target";
import { queryClient, settingsQuery, walletsQuery } from "./queries";
import { openSocket, received, sendMessage } from "./socket";
import { followTrades } from "./trades";

/** The cursor must rest this long on a coin before the server is asked to arm it. */
const ARM_AFTER_MS = 60;
/** The server lets an armed coin go after a minute. */
const REARM_MS = 30_000;

/** These state the whole of something, so within one frame only the last of each matters. */
const PER_FRAME: ReadonlySet<ServerMessage["type"]> = new Set([
  "search_tokens_response",
  "token_refresh",
  "positions",
  "wallet_funds",
  "status",
]);
const nextFrame = new Map<ServerMessage["type"], ServerMessage>();

function apply(message: ServerMessage): void {
  switch (message.type) {
    case "new_post":
      return void addPost(message.data);
    case "recent_posts":
      return addMissedPosts(message.data);
    case "search_tokens_response":
    case "token_refresh":
      return receiveCoins(message.query, message.data);
    case "positions":
      return receivePositions(message.data);
    case "wallet_funds":
      return funds$.set(message.data);
    case "order_update":
      return receiveOrders([message.data]);
    case "recent_orders":
      return receiveOrders(message.data);
    case "status":
      return serverStatus$.set(message.data);
    case "changed":
      return void queryClient.invalidateQueries({ queryKey: [message.data.resource] });
    case "error":
      coinsLoading$.set(false);
      return void toast.error(message.data.error, { id: "server-error" });
    default:
  }
}

function flush(): void {
  const messages = [...nextFrame.values()];
  nextFrame.clear();
  batch(() => messages.forEach(apply));
}

function route(message: ServerMessage): void {
  if (!PER_FRAME.has(message.type)) {
    // An order and the position that it changed must appear together.
    if (message.type === "order_update") flush();
    return apply(message);
  }
  if (nextFrame.size === 0) requestAnimationFrame(flush);
  nextFrame.delete(message.type);
  nextFrame.set(message.type, message);
}

function subscribeToCoins(): Cancel {
  return observe(() => {
    const { query } = coinSearch$.get();
    if (connection$.get() !== "connected") return;
    sendMessage({ method: "search_tokens", data: query });
    sendMessage({ method: "subscribe", data: query });
  });
}

function armWhatTheCursorRestsOn(): Cancel {
  let timer: number | undefined;
  let armed = "";
  const stop = observe(() => {
    const target = connection$.get() === "connected" ? currentTarget() : undefined;
    const key = target ? `${target.mint} ${target.wallet.id}` : "";
    if (key === armed) return;
    armed = key;
    clearTimeout(timer);
    if (!target) return;
    const arm = (): void => {
      sendMessage({ method: "arm", data: { mint: target.mint, walletId: target.wallet.id } });
      timer = window.setTimeout(arm, REARM_MS);
    };
    timer = window.setTimeout(arm, ARM_AFTER_MS);
  });
  return () => {
    stop();
    clearTimeout(timer);
  };
}

function followQueries(): Cancel[] {
  let wasConnected = false;
  settings$.set(queryClient.getQueryData(settingsQuery.queryKey) ?? null);
  wallets$.set(queryClient.getQueryData(walletsQuery.queryKey) ?? null);
  return [
    new QueryObserver(queryClient, settingsQuery).subscribe(({ data }) => settings$.set(data ?? null)),
    new QueryObserver(queryClient, walletsQuery).subscribe(({ data }) => wallets$.set(data ?? null)),
    connection$.onChange((state) => {
      if (state !== "connected") return;
      // Whatever changed while the socket was down went unannounced.
      if (wasConnected) void queryClient.invalidateQueries();
      wasConnected = true;
    }),
  ];
}

/** Feeds the terminal's state from the server for as long as the terminal is on screen. */
export function startLiveData(): Cancel {
  const stops = [
    received.listen(route),
    ...followQueries(),
    followTrades(),
    subscribeToCoins(),
    armWhatTheCursorRestsOn(),
    openSocket(),
  ];
  return () => stops.forEach((stop) => stop());
}
