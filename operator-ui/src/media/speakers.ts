const RATE_HZ = 48_000;

let context: AudioContext | undefined;

/** A browser lets it sound only once this has been called from a click or a key. */
export function speakers(): AudioContext {
  // At the sound's own rate, so that pieces join without a click.
  context ??= new AudioContext({ sampleRate: RATE_HZ });
  if (context.state === "suspended") void context.resume();
  return context;
}

/** From 16-bit stereo. Nothing if there are no samples. */
export function sourceOf(bytes: ArrayBuffer, offset = 0): { node: AudioBufferSourceNode; seconds: number } | undefined {
  const samples = new Int16Array(bytes, offset);
  if (samples.length < 2) return undefined;
  const buffer = new AudioBuffer({ numberOfChannels: 2, length: samples.length >> 1, sampleRate: RATE_HZ });
  for (const channel of [0, 1]) {
    const levels = buffer.getChannelData(channel);
    for (let frame = 0; frame < levels.length; frame++) levels[frame] = (samples[2 * frame + channel] ?? 0) / 32_768;
  }
  return { node: new AudioBufferSourceNode(speakers(), { buffer }), seconds: buffer.duration };
}

/** A piece that starts between two samples would be blurred at its edges. */
export const onSample = (seconds: number): number => Math.round(seconds * RATE_HZ) / RATE_HZ;
