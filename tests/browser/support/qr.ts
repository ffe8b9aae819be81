import type { Locator } from "@playwright/test";
import jsQR from "jsqr";
import { DRAWN } from "./unobserved";

/** Reads a QR code from the pixels on screen, as a phone would. */
export async function scan(code: Locator) {
  const png = [...(await code.screenshot({ style: DRAWN }))];
  const { pixels, width, height } = await code.page().evaluate(async (bytes) => {
    const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const { width, height } = picture;
    const canvas = new OffscreenCanvas(width, height).getContext("2d")!;
    canvas.drawImage(picture, 0, 0);
    const rgba = canvas.getImageData(0, 0, width, height).data;
    return { pixels: btoa(Array.from(rgba, (byte) => String.fromCharCode(byte)).join("")), width, height };
  }, png);
  return jsQR(new Uint8ClampedArray(Buffer.from(pixels, "base64")), width, height)?.data;
}
