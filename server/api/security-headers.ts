import type { FastifyHelmetOptions } from "@fastify/helmet";
import { type Instance, TELEGRAM_WIDGET_SCRIPT } from "../../protocol/instance/instance";
import { X_MEDIA_ORIGINS } from "../media/image-links";

/** A profile photo's address is on t.me, which redirects to one of the others. */
const TELEGRAM_PHOTO_ORIGINS = ["https://t.me", "https://*.telesco.pe", "https://*.cdn-telegram.org"];

export function securityHeaders(
  telegram: Instance["signIn"]["telegram"],
  publicUrl: URL | undefined,
): FastifyHelmetOptions {
  const widget = telegram === "widget";
  return {
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: ["'self'"],
        scriptSrc: ["'self'", ...(widget ? [TELEGRAM_WIDGET_SCRIPT] : [])],
        frameSrc: [widget ? "https://oauth.telegram.org" : "'none'"],
        // The toast and dialog libraries add style elements.
        styleSrc: ["'self'", "'unsafe-inline'"],
        imgSrc: ["'self'", ...X_MEDIA_ORIGINS, ...(telegram ? TELEGRAM_PHOTO_ORIGINS : [])],
        mediaSrc: ["'self'", ...X_MEDIA_ORIGINS],
        objectSrc: ["'none'"],
        baseUri: ["'none'"],
        formAction: ["'self'"],
        frameAncestors: ["'none'"],
      },
    },
    // The widget's pop-up answers through its opener.
    crossOriginOpenerPolicy: { policy: widget ? "same-origin-allow-popups" : "same-origin" },
    // The operator's other subdomains are not ours to decide for.
    strictTransportSecurity: publicUrl?.protocol === "https:" && { includeSubDomains: false },
  };
}
