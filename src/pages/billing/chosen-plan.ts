const KEY = "mintwire-chosen-plan";

/** The plan that a visitor chose before signing in. It is stored, since signing in may leave the page. */
export const chosenPlan = (): string | null => sessionStorage.getItem(KEY);
export const keepChosenPlan = (planId: string): void => sessionStorage.setItem(KEY, planId);
export const forgetChosenPlan = (): void => sessionStorage.removeItem(KEY);
