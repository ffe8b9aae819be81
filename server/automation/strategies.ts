export class Strategies {
  private readonly assigned = new Map<string, string>();

  idForWallet(walletId: string): string | null {
    return this.assigned.get(walletId) ?? null;
  }
}
