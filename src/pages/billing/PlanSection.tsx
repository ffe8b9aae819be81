export function PlanSection(): null {
  return null;
}
