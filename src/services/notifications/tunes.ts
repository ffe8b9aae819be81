interface Tune {
  wave: OscillatorType;
  /** The notes, in hertz. */
  notes: readonly number[];
  noteSeconds: number;
  volume: number;
}

/** They differ in timbre, direction and rhythm, so that each is known without looking. */
const TUNES = {
  /** One quick tick. */
  thirdTierPost: { wave: "triangle", notes: [740], noteSeconds: 0.08, volume: 0.3 },
  /** Two quick ticks on one note. */
  secondTierPost: { wave: "triangle", notes: [988, 988], noteSeconds: 0.08, volume: 0.35 },
  /** A bright run upwards. */
  topTierPost: { wave: "triangle", notes: [784, 988, 1175, 1568], noteSeconds: 0.07, volume: 0.45 },
  /** One low, soft knock. */
  fill: { wave: "sine", notes: [392], noteSeconds: 0.16, volume: 0.5 },
  /** A two-tone siren. */
  alert: { wave: "square", notes: [880, 659, 880, 659], noteSeconds: 0.11, volume: 0.12 },
  /** A slow buzz downwards. */
  stop: { wave: "sawtooth", notes: [440, 330, 220], noteSeconds: 0.17, volume: 0.22 },
} satisfies Record<string, Tune>;

export type TuneName = keyof typeof TUNES;

/** A note that starts or ends at full volume clicks. */
const ATTACK_SECONDS = 0.005;
const SILENCE = 0.001;

export function playTune(name: TuneName, output: GainNode): void {
  const { wave, notes, noteSeconds, volume }: Tune = TUNES[name];
  const { context } = output;
  for (const [place, frequency] of notes.entries()) {
    const start = context.currentTime + place * noteSeconds;
    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + ATTACK_SECONDS);
    envelope.gain.setValueAtTime(volume, start + noteSeconds / 2);
    envelope.gain.exponentialRampToValueAtTime(SILENCE, start + noteSeconds);
    const note = new OscillatorNode(context, { type: wave, frequency });
    note.connect(envelope).connect(output);
    note.start(start);
    note.stop(start + noteSeconds);
  }
}
