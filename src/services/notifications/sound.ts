import type { Cancel } from "../../../protocol/base/clock";
import { settings$ } from "../../state/account";
import { value } from "../../ui/value";
import { playTune } from "./tunes";

/** From the least urgent to the most. */
const SOUNDS = ["post", "thirdTierPost", "secondTierPost", "topTierPost", "fill", "alert", "stop"] as const;
export type SoundName = (typeof SOUNDS)[number];

const SOUND_URL = "/notification.mp3";
const VOLUME = 0.8;
/** Of the sounds that come together, only the most urgent is heard. */
const LEAST_GAP_MS = 250;
/** The events that browsers count as a gesture. Safari sends no click for a tap on plain text. */
const GESTURES = ["click", "keydown", "touchend"];

/** Browsers keep a page silent until its user has touched it. */
export const soundState$ = value<"locked" | "starting" | "ready">("locked");

let context: AudioContext | undefined;
let loading: Promise<AudioBuffer | undefined> | undefined;
let chime: AudioBuffer | undefined;
let last: { urgency: number; at: number; output?: GainNode } = { urgency: 0, at: -Infinity };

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

/** For a browser with no Web Audio, or one that could not decode the chime. */
function playChimeFile(): void {
  const element = new Audio(SOUND_URL);
  element.volume = VOLUME;
  element.play().catch(logFailure);
}

/** Does nothing while the sound is off. A more urgent sound cuts a lesser one short, and never the other way. */
export function playSound(name: SoundName): void {
  // A suspended context would save the sounds up, and play them all at once.
  if (!settings$.peek()?.twitterFeed.soundNotificationsEnabled || !isPlayable()) return;
  const urgency = SOUNDS.indexOf(name);
  if (urgency > last.urgency) last.output?.disconnect();
  else if (performance.now() - last.at < LEAST_GAP_MS) return;

  const output = context && new GainNode(context, { gain: VOLUME });
  last = { urgency, at: performance.now(), output };
  if (!output) return playChimeFile();
  output.connect(output.context.destination);
  if (name !== "post") return playTune(name, output);
  if (!chime) return playChimeFile();
  const source = new AudioBufferSourceNode(output.context, { buffer: chime });
  source.connect(output);
  source.start();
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
