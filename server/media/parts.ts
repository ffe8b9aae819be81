import type { ImageCache } from "./image-cache";
import type { ImageLinks } from "./image-links";

export interface MediaParts {
  imageLinks: ImageLinks;
  imageCache: ImageCache;
}
