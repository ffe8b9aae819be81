// Bundling strips the notices that the packages' licences ask to be kept, so they are shipped and served beside the app.
import { readFileSync, writeFileSync } from "node:fs";
import { licenceOf } from "./licence-rules.js";
import { bundledPackages } from "./list-packages.js";

const mit = readFileSync("LICENSE", "utf8");
const MIT_TERMS = mit.slice(mit.indexOf("Permission is hereby granted")).trim();

/** Notices that are asked for but are not in the package's own licence file. */
const ADDED = {
  "lightweight-charts": "TradingView Lightweight Charts™\nCopyright (c) TradingView, Inc. https://www.tradingview.com/",
};

function noticeOf(entry) {
  const { name, version, text } = entry;
  const licence = licenceOf(entry);
  if (!text && licence !== "MIT") throw new Error(`${name} ${version} is bundled, and has no licence text to ship.`);
  const terms = text ?? `Copyright (c) the authors of ${name}\n\n${MIT_TERMS}`;
  return [`${name} ${version} (${licence})`, ADDED[name], terms].filter(Boolean).join("\n\n");
}

const notices = ["Mintwire includes these packages and fonts.", ...bundledPackages().map(noticeOf)];
writeFileSync("dist/web/third-party-notices.txt", `${notices.join(`\n\n${"-".repeat(80)}\n\n`)}\n`);
