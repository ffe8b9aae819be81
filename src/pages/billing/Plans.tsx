export function Plans(): null {
  return null;
}
