import { alertSection } from "./alerts";
import { firedSection } from "./fired";
import { protectionSection } from "./protection";
import { restingSection } from "./resting";
import { ruleSection } from "./rules";
import type { Section } from "./section";
import { strategySection } from "./strategies";

/** In the order shown. */
export const sections: Section[] = [
  protectionSection,
  restingSection,
  alertSection,
  firedSection,
  ruleSection,
  strategySection,
];
