// Synthesises public/notification.mp3: two soft bell notes, a fifth apart. Needs `lame` on the PATH.
import { Buffer } from "node:buffer";
import { execFileSync } from "node:child_process";

const RATE = 44_100;
const SECONDS = 0.45;
const NOTES = [
  { hertz: 880, at: 0 },
  { hertz: 1_318.5, at: 0.08 },
];

function bell(hertz, age) {
  if (age < 0) return 0;
  const phase = 2 * Math.PI * hertz * age;
  const envelope = Math.min(1, age / 0.004) * Math.exp(-age * 13);
  return envelope * (Math.sin(phase) + 0.25 * Math.exp(-age * 20) * Math.sin(2 * phase));
}

const samples = Buffer.alloc(Math.round(RATE * SECONDS) * 2);
for (let index = 0; index < samples.length / 2; index++) {
  const time = index / RATE;
  const fadeOut = Math.min(1, (SECONDS - time) / 0.05);
  const level = NOTES.reduce((total, { hertz, at }) => total + bell(hertz, time - at), 0);
  samples.writeInt16LE(Math.round(level * fadeOut * 0.4 * 32_767), index * 2);
}

const rawMono = ["-r", "-s", String(RATE / 1_000), "--signed", "--little-endian", "-m", "m"];
execFileSync("lame", ["--quiet", ...rawMono, "-b", "64", "-", "public/notification.mp3"], { input: samples });
