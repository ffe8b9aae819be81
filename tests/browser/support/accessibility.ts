import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect, type Page } from "@playwright/test";
import type Axe from "axe-core";

declare const axe: typeof Axe;

const AXE_SOURCE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** The styles of text whose contrast has passed in this worker. Measuring contrast is most of what axe costs. */
const legibleStyles = new Set<string>();

/** Runs in the page. Contrast is measured only for text whose style is not among `legible`. */
async function audit({ onlyColours, legible }: { onlyColours: boolean; legible: string }) {
  // Axe skips what is transparent, as `leaveUnobserved` makes the whole page.
  const hiding = document.adoptedStyleSheets.splice(0);
  const grounds = new Map<Element | null, string>([[null, ""]]);
  /** The backgrounds and opacities from an element up to the root. */
  function groundOf(layer: Element | null): string {
    if (!grounds.has(layer)) {
      const { background, opacity } = getComputedStyle(layer!);
      const isClear = opacity === "1" && background.startsWith("rgba(0, 0, 0, 0) none");
      grounds.set(layer, (isClear ? "" : `${background} ${opacity},`) + groundOf(layer!.parentElement));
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

  // Only serious and critical faults fail a test, and each rule has one impact, which `getRules` does not give.
  const mild = Reflect.get(axe, "_audit").rules.flatMap(({ id, impact }: Axe.Rule) =>
    impact === "minor" || impact === "moderate" ? [id] : [],
  );
  const rules = onlyColours
    ? // A theme changes only colours, and this is the one other rule that looks at them.
      { runOnly: ["link-in-text-block"] }
    : { rules: Object.fromEntries([...mild, "color-contrast"].map((id) => [id, { enabled: false }])) };

  const known = new Set(legible.split("\n"));
  // Describing each element that passes would take longer than checking it.
  const { violations } = await axe.run({ ...rules, resultTypes: ["violations"], selectors: false });

  const texts = [...document.body.querySelectorAll("*")].filter(showsText);
  const styles = new Map(texts.map((element) => [element, styleOf(element)]));
  const passed: string[] = [];
  async function measure(elements: Element[]) {
    if (elements.length === 0) return;
    const contrast = await axe.run(elements, { runOnly: ["color-contrast"], selectors: false, elementRef: true });
    violations.push(...contrast.violations);
    for (const { nodes } of contrast.passes) passed.push(...nodes.flatMap(({ element }) => styles.get(element!) ?? []));
  }
  // One text of each style comes first. The others need measuring only if that one gave no pass.
  const unmeasured = texts.filter((element) => !known.has(styles.get(element)!));
  const samples = [...new Map(unmeasured.toReversed().map((element) => [styles.get(element), element])).values()];
  await measure(samples);
  await measure(unmeasured.filter((element) => !samples.includes(element) && !passed.includes(styles.get(element)!)));

  document.adoptedStyleSheets.push(...hiding);
  return {
    serious: violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(" | ")}`),
    passed,
  };
}

/** Checks what is on screen in both themes, and leaves the system's theme light, as a test finds it. */
export async function expectAccessible(page: Page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(AXE_SOURCE);
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.locator(`html.${colorScheme}`).waitFor({ state: "attached" });
    const legible = [...legibleStyles].join("\n");
    const { serious, passed } = await page.evaluate(audit, { onlyColours: colorScheme === "light", legible });
    expect(serious, `in the ${colorScheme} theme`).toEqual([]);
    for (const style of passed) legibleStyles.add(style);
  }
}
