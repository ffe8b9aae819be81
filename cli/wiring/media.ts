import { ImageCache } from "../../server/media/image-cache";
import { ImageLinks } from "../../server/media/image-links";
import type { MediaParts } from "../../server/media/parts";
import { subkey } from "../../server/wallets/vault";
import type { Given, Wired } from "./infrastructure";

export function wireMedia({ masterKey, web }: Given): Wired<MediaParts> {
  const imageLinks = new ImageLinks(subkey(masterKey, "image links"));
  return { parts: { imageLinks, imageCache: new ImageCache(web) }, running: [] };
}
