import { readStored, store } from "../../state/storage";

const KEY = "mintwire-chosen-plan";

/** The plan that a visitor chose before signing in. It is stored, since signing in may leave the page. */
export const chosenPlan = (): string | null => readStored(KEY, "sessionStorage");
export const keepChosenPlan = (planId: string): void => store(KEY, planId, "sessionStorage");
export const forgetChosenPlan = (): void => store(KEY, null, "sessionStorage");
