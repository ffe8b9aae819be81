export function ApiKeysSection(): null {
  return null;
}
