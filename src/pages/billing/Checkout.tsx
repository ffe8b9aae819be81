export function Checkout(): null {
  return null;
}
