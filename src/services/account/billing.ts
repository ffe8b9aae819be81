import { queryOptions } from "@tanstack/react-query";
import type { Offer, Subscription } from "../../../protocol/accounts/billing";
import { api } from "../api";

export const offerQuery = queryOptions({
  queryKey: ["plans"],
  queryFn: () => api<Offer>("/plans", { failure: "Failed to fetch plans" }),
});

export const subscriptionQuery = queryOptions({
  queryKey: ["billing"],
  queryFn: () => api<Subscription>("/billing", { failure: "Failed to fetch your plan" }),
  // No socket tells the public pages of a change.
  staleTime: 0,
});
