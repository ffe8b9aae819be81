import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect, type Page } from "@playwright/test";
import type Axe from "axe-core";

declare const axe: typeof Axe;

const AXE_SOURCE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** The styles of text whose contrast has passed in this worker. Measuring contrast is most of what axe costs. */
let legibleStyles = "";

/** Runs in the page. Contrast is measured only for text whose style has not passed yet. */
async function audit({ onlyColours, legible }: { onlyColours: boolean; legible: string }) {
  // Axe skips what is transparent, as `leaveUnobserved` makes the whole page.
  const hiding = document.adoptedStyleSheets.splice(0);
  const grounds = new Map<Element | null, string>([[null, ""]]);
  /** The backgrounds and opacities from an element up to the root. */
  function groundOf(layer: Element | null): string {
    if (!grounds.has(layer)) {
      const { backgroundColor, backgroundImage, opacity } = getComputedStyle(layer!);
      const own = `${backgroundColor} ${backgroundImage} ${opacity},`;
      grounds.set(layer, (own === "rgba(0, 0, 0, 0) none 1," ? "" : own) + groundOf(layer!.parentElement));
    }
    return grounds.get(layer)!;
  }
  /** The classes of an element and its parent, and everything that they inherit or stand on that affects contrast. */
  function styleOf(element: Element) {
    const { color, fontSize, fontWeight, textShadow } = getComputedStyle(element);
    const classes = [element, element.parentElement].map((each) => each?.getAttribute("class"));
    return [...classes, color, fontSize, fontWeight, textShadow, groundOf(element)].join();
  }
  const showsText = (element: Element) =>
    element.matches("input, select, textarea") ||
    [...element.childNodes].some((node) => node instanceof Text && node.data.trim() !== "");

  // Axe's public `getRules` gives neither a rule's impact nor its functions.
  const { rules, checks } = Reflect.get(axe, "_audit");
  const [rule, check] = [rules.find(({ id }: Axe.Rule) => id === "color-contrast"), checks["color-contrast"]];
  const [{ matches }, { evaluate }] = [rule, check];
  const [known, passed] = [new Set(legible.split("\n")), new Set<string>()];
  rule.matches = (element: Element, ...rest: unknown[]) =>
    showsText(element) && !known.has(styleOf(element)) && matches(element, ...rest);
  check.evaluate = function (element: Element, ...rest: unknown[]) {
    const verdict = passed.has(styleOf(element)) || evaluate.call(this, element, ...rest);
    if (verdict) passed.add(styleOf(element));
    return verdict;
  };

  // Only serious and critical faults fail a test, and each rule has one impact.
  const mild = rules.filter(({ impact }: Axe.Rule) => impact === "minor" || impact === "moderate");
  const chosen = onlyColours
    ? // A theme changes only colours, and these are the rules that look at them.
      { runOnly: ["color-contrast", "link-in-text-block"] }
    : { rules: Object.fromEntries(mild.map(({ id }: Axe.Rule) => [id, { enabled: false }])) };
  // Describing each element that passes would take longer than checking it.
  const { violations } = await axe.run({ ...chosen, resultTypes: ["violations"], selectors: false });

  [rule.matches, check.evaluate] = [matches, evaluate];
  document.adoptedStyleSheets.push(...hiding);
  return {
    serious: violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(" | ")}`),
    passed: [...passed],
  };
}

/** Checks what is on screen in both themes, and leaves the system's theme light, as a test finds it. */
export async function expectAccessible(page: Page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(AXE_SOURCE);
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.locator(`html.${colorScheme}`).waitFor({ state: "attached" });
    const onlyColours = colorScheme === "light";
    const { serious, passed } = await page.evaluate(audit, { onlyColours, legible: legibleStyles });
    expect(serious, `in the ${colorScheme} theme`).toEqual([]);
    legibleStyles = [legibleStyles, ...passed].join("\n");
  }
}
