import type { ExitLevels, Strategy } from "../../../../protocol/trading/strategy";
import { api } from "../../../services/api";
import { queryClient } from "../../../services/queries";
import { toast } from "../../../ui/toasts/toast";
import { changedLevels } from "../exits/level-texts";

const STRATEGIES = "/automations/strategies";

/** A failed reload is shown by the list, and does not mean that the change failed. */
function reload(...resources: string[]): void {
  for (const resource of resources) void queryClient.invalidateQueries({ queryKey: [resource] });
}

function strategyDone(title: string, description: string): void {
  toast.success(title, { description });
  reload("strategies");
}

export async function createStrategy(name: string, levels: ExitLevels): Promise<Strategy> {
  const body = { name, ...levels };
  const strategy = await api<Strategy>(STRATEGIES, { method: "POST", body, failure: "Failed to create strategy" });
  strategyDone("Strategy created", "Your automation strategy has been created successfully.");
  return strategy;
}

export async function updateStrategy(before: Strategy, name: string, levels: ExitLevels): Promise<void> {
  const body = { ...(name !== before.name && { name }), ...changedLevels(before, levels) };
  await api(`${STRATEGIES}/${before.id}`, { method: "PATCH", body, failure: "Failed to update strategy" });
  strategyDone("Strategy updated", "Your automation strategy has been updated successfully.");
}

export async function deleteStrategy({ id }: Strategy): Promise<void> {
  await api(`${STRATEGIES}/${id}`, { method: "DELETE", failure: "Failed to delete strategy" });
  strategyDone("Strategy deleted", "Your automation strategy has been deleted successfully.");
  reload("wallets");
}

export async function assignStrategies(changes: [walletId: string, strategyId: string | null][]): Promise<void> {
  try {
    for (const [walletId, strategyId] of changes) {
      const failure = "Failed to assign the strategy";
      await api(`/wallets/${walletId}/strategy`, { method: "PUT", body: { strategyId }, failure });
    }
    if (changes.length > 0) toast.success("Wallet strategies saved");
  } finally {
    reload("wallets");
  }
}
