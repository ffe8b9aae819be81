import type { Cancel } from "../../protocol/base/clock";
import { value } from "../ui/value";

const SOUND_URL = "/notification.mp3";
const VOLUME = 0.8;
/** Posts that come together chime once, and not on top of each other. */
const LEAST_GAP_MS = 250;
/** The events that browsers count as a gesture. Safari sends no click for a tap on plain text. */
const GESTURES = ["click", "keydown", "touchend"];

/** Browsers keep a page silent until its user has touched it. */
export const soundState$ = value<"locked" | "starting" | "ready">("locked");

let context: AudioContext | undefined;
let loading: Promise<AudioBuffer | undefined> | undefined;
let chime: AudioBuffer | undefined;
let playedAt = -Infinity;

function logFailure(error: unknown): undefined {
  console.warn("Could not use the notification sound", error);
}

const isPlayable = (): boolean => soundState$.peek() === "ready" && (!context || context.state === "running");

async function load(audio: AudioContext): Promise<AudioBuffer> {
  return audio.decodeAudioData(await (await fetch(SOUND_URL, { signal: AbortSignal.timeout(15_000) })).arrayBuffer());
}

/** Call it from a gesture. */
export async function enableSound(): Promise<void> {
  if (soundState$.peek() === "locked") soundState$.set("starting");
  try {
    context ??= new AudioContext();
    loading ??= load(context).catch(logFailure);
    [chime] = await Promise.all([loading, context.resume()]);
  } catch (error) {
    logFailure(error);
  }
  soundState$.set("ready");
}

export function playNotification(): void {
  if (soundState$.peek() !== "ready" || performance.now() - playedAt < LEAST_GAP_MS) return;
  playedAt = performance.now();
  if (context && chime) {
    // A suspended context would save the chimes up, and play them all at once.
    if (context.state !== "running") return;
    const source = new AudioBufferSourceNode(context, { buffer: chime });
    source.connect(new GainNode(context, { gain: VOLUME })).connect(context.destination);
    source.start();
  } else {
    const element = new Audio(SOUND_URL);
    element.volume = VOLUME;
    element.play().catch(logFailure);
  }
}

/** Keeps listening, because a phone suspends the sound again after a call or a locked screen. */
export function enableSoundOnGesture(): Cancel {
  // Opening the audio device is slow, and the key may be a trade.
  const enableSoon = (): void => void setTimeout(() => void enableSound());
  function onGesture({ type, target }: Event): void {
    // The banner must stay put between a touch and its click, or the click lands on what is under it.
    if (isPlayable() || (target instanceof Element && target.closest("[data-sound-banner]"))) return;
    if (type === "keydown") enableSoon();
    else void enableSound();
  }
  // Signing in was a gesture too.
  if ("userActivation" in navigator && navigator.userActivation.hasBeenActive) enableSoon();
  for (const type of GESTURES) addEventListener(type, onGesture, { capture: true, passive: true });
  return () => GESTURES.forEach((type) => removeEventListener(type, onGesture, { capture: true }));
}
