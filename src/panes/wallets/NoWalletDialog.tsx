export function NoWalletDialog(): null {
  return null;
}
