import type { Address } from "../../../protocol/solana/address";
import type { Automation } from "../kind";
import type { ExitState } from "./exit-state";
import { armedLevels } from "./levels";

/** Finds a position's exits by wallet and coin. */
export class ExitIndex {
  private readonly byHolding = new Map<string, Automation<ExitState>>();

  get(walletId: string | null, mint: Address): Automation<ExitState> | undefined {
    return this.byHolding.get(`${walletId}:${mint}`);
  }

  add(exits: Automation<ExitState>): void {
    this.byHolding.set(`${exits.walletId}:${exits.mint}`, exits);
  }

  delete({ walletId, mint }: Automation<ExitState>): void {
    this.byHolding.delete(`${walletId}:${mint}`);
  }

  hasArmedLevel(walletId: string, mint: Address): boolean {
    const exits = this.get(walletId, mint);
    return exits !== undefined && armedLevels(exits.state).length > 0;
  }
}
