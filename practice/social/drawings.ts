import { Random } from "../random";
import type { StoredFile } from "./ipfs";

const svg = (width: number, height: number, shapes: string[]): StoredFile => ({
  type: "image/svg+xml",
  body: `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" height="${height}">${shapes.join("")}</svg>`,
});
const colour = (hue: number, saturation: number, light: number): string => `hsl(${hue % 360} ${saturation}% ${light}%)`;
const circle = (x: number, y: number, radius: number, fill: string): string =>
  `<circle cx="${x}" cy="${y}" r="${radius}" fill="${fill}"/>`;
const backdrop = (fill: string): string => `<rect width="100%" height="100%" fill="${fill}"/>`;
const INK = "#1c1a24";

export function drawAvatar(seed: number): StoredFile {
  const random = new Random(seed);
  const hue = random.whole(0, 359);
  const skin = colour(random.whole(18, 36), 55, random.whole(38, 80));
  const hair = colour(random.pick([20, 35, hue + 180]), 45, random.whole(12, 45));
  const eyes = random.chance(0.3)
    ? [`<rect x="31" y="40" width="34" height="9" rx="4" fill="${INK}"/>`]
    : [circle(40, 45, 2.5, INK), circle(56, 45, 2.5, INK)];
  return svg(96, 96, [
    backdrop(colour(hue, 45, 62)),
    circle(48, 104, 36, colour(hue + 40, 40, 28)),
    circle(48, random.whole(34, 40), random.whole(21, 25), hair),
    circle(48, 47, 20, skin),
    ...eyes,
    `<path d="M41 56q7 ${random.whole(1, 7)} 14 0" fill="none" stroke="${INK}" stroke-width="2" stroke-linecap="round"/>`,
  ]);
}

export function drawMascot(seed: number): StoredFile {
  const random = new Random(seed);
  const hue = random.whole(0, 359);
  const fur = colour(hue, 70, 60);
  const gap = random.whole(10, 15);
  const eye = random.whole(7, 10);
  const ears = random.pick([
    [circle(26, 28, 12, fur), circle(70, 28, 12, fur)],
    [`<path d="M20 44 24 12l22 16zM76 44 72 12 50 28z" fill="${fur}"/>`],
    [`<path d="M36 30 38 8l10 14L58 8l2 22z" fill="${colour(48, 90, 60)}"/>`],
  ]);
  const look = random.whole(-2, 2);
  return svg(96, 96, [
    backdrop(colour(hue + 160, 45, random.pick([22, 84]))),
    ...ears,
    `<ellipse cx="48" cy="56" rx="${random.whole(30, 36)}" ry="${random.whole(27, 32)}" fill="${fur}"/>`,
    ...[48 - gap, 48 + gap].flatMap((x) => [circle(x, 49, eye, "#fff"), circle(x + look, 50, eye / 2, INK)]),
    `<path d="M36 67q12 ${random.whole(-3, 13)} 24 0" fill="none" stroke="${INK}" stroke-width="3" stroke-linecap="round"/>`,
  ]);
}

export const SCENE_SIZE = { width: 640, height: 320 };

export function drawScene(seed: number): StoredFile {
  const random = new Random(seed);
  const { width, height } = SCENE_SIZE;
  const hue = random.whole(0, 359);
  const ridges = [0, 1, 2].map((layer) => {
    const peaks = Array.from({ length: 9 }, (_, step) => `${step * 80} ${150 + layer * 50 + random.whole(-40, 25)}`);
    return `<path d="M0 ${height} ${peaks.join(" ")} ${width} ${height}z" fill="${colour(hue + layer * 14, 38, 48 - layer * 13)}"/>`;
  });
  const sun = circle(random.whole(90, 550), random.whole(55, 110), random.whole(28, 48), colour(hue + 60, 85, 88));
  return svg(width, height, [backdrop(colour(hue + 25, 55, 72)), sun, ...ridges]);
}
