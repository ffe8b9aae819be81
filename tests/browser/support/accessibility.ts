import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect, type Page } from "@playwright/test";
import type Axe from "axe-core";

declare const axe: typeof Axe;

const AXE_SOURCE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** The styles of text whose contrast has passed in this worker. Measuring contrast is most of what axe costs. */
const legibleStyles = new Set<string>();

/** Runs in the page. Contrast is measured only for text whose style is not among `legible`. */
async function audit({ rules, legible }: { rules: Axe.RunOptions; legible: string }) {
  /** The classes of an element and its parent, and everything that they inherit or stand on that affects contrast. */
  function styleOf(element: Element) {
    const { color, fontSize, fontWeight, textShadow } = getComputedStyle(element);
    const classes = [element, element.parentElement].map((each) => each?.getAttribute("class"));
    const parts = [...classes, color, fontSize, fontWeight, textShadow];
    for (let layer: Element | null = element; layer; layer = layer.parentElement) {
      const { background, opacity } = getComputedStyle(layer);
      if (opacity !== "1" || !background.startsWith("rgba(0, 0, 0, 0) none")) parts.push(background, opacity);
    }
    return parts.join();
  }
  const showsText = (element: Element) =>
    element.matches("input, select, textarea") ||
    [...element.childNodes].some((node) => node instanceof Text && node.data.trim() !== "");

  const known = new Set(legible.split("\n"));
  // Describing each element that passes would take longer than checking it.
  const { violations } = await axe.run({ ...rules, resultTypes: ["violations"], selectors: false });

  const texts = [...document.body.querySelectorAll("*")].filter(showsText);
  const styles = new Map(texts.map((element) => [element, styleOf(element)]));
  const unmeasured = texts.filter((element) => !known.has(styles.get(element)!));
  const contrast =
    unmeasured.length > 0
      ? await axe.run(unmeasured, { runOnly: ["color-contrast"], selectors: false, elementRef: true })
      : { violations: [], passes: [] };

  return {
    serious: [...violations, ...contrast.violations]
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(" | ")}`),
    passed: contrast.passes.flatMap(({ nodes }) => nodes.flatMap(({ element }) => styles.get(element!) ?? [])),
  };
}

const RULES: Record<"dark" | "light", Axe.RunOptions> = {
  dark: { rules: { "color-contrast": { enabled: false } } },
  // A theme changes only colours, and this is the one other rule that looks at them.
  light: { runOnly: ["link-in-text-block"] },
};

/** Checks what is on screen in both themes. */
export async function expectAccessible(page: Page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(AXE_SOURCE);
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await expect(page.locator("html")).toHaveClass(new RegExp(colorScheme));
    const legible = [...legibleStyles].join("\n");
    const { serious, passed } = await page.evaluate(audit, { rules: RULES[colorScheme], legible });
    expect(serious, `in the ${colorScheme} theme`).toEqual([]);
    for (const style of passed) legibleStyles.add(style);
  }
}
