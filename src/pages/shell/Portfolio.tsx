export function Portfolio(): null {
  return null;
}
