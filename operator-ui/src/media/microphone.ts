import { Downsampler } from "./downsampler";
import { rest } from "./fetching";

/** The microphone stays open this long after a key, so that the next press loses no syllable. */
const LINGERS_MS = 30_000;
/** People let go of a key on their last syllable. */
const TAIL_MS = 200;
const TREBLE_HZ = 6500;

interface Device {
  context: AudioContext;
  stream: MediaStream;
}

/** Its message is a sentence for the user. */
export class MicrophoneError extends Error {}

const takers = new Set<(samples: number[]) => void>();
let device: Promise<Device> | undefined;
let closing: ReturnType<typeof setTimeout> | undefined;

/** Why this page cannot have the microphone at all, if it cannot. */
export function microphoneProblem(): string | undefined {
  if (!isSecureContext) {
    return "A browser gives its microphone only to a page with TLS. Turn TLS on in Cyclorama, or use a browser on its own machine.";
  }
  return "mediaDevices" in navigator && "AudioWorkletNode" in window ? undefined : "This browser cannot capture a microphone.";
}

export const isMicrophoneOn = (): boolean => takers.size > 0;

/** Hands over 16-bit samples at 16 kHz until `released` resolves, and then resolves itself. */
export async function capture(take: (samples: number[]) => void, released: Promise<void>): Promise<void> {
  clearTimeout(closing);
  takers.add(take);
  try {
    const { context } = await (device ??= open());
    void context.resume();
    await released;
    await rest(TAIL_MS);
  } catch (error) {
    device = undefined;
    throw new MicrophoneError(microphoneProblem() ?? explain(error));
  } finally {
    takers.delete(take);
    if (takers.size === 0) closing = setTimeout(close, LINGERS_MS);
  }
}

async function open(): Promise<Device> {
  const audio = { channelCount: 1, echoCancellation: true, noiseSuppression: true, autoGainControl: true };
  const stream = await navigator.mediaDevices.getUserMedia({ audio });
  const context = new AudioContext();
  await context.audioWorklet.addModule("capture-worklet.js").catch((error: unknown) => {
    release({ context, stream });
    throw error;
  });
  const node = new AudioWorkletNode(context, "capture", { numberOfOutputs: 0, channelCount: 1, channelCountMode: "explicit" });
  const downsampler = new Downsampler(context.sampleRate);
  node.port.onmessage = ({ data }: MessageEvent<Float32Array>) => {
    const samples = downsampler.convert(data);
    for (const take of takers) take(samples);
  };
  const dulled = () => new BiquadFilterNode(context, { frequency: Math.min(TREBLE_HZ, context.sampleRate / 2) });
  context.createMediaStreamSource(stream).connect(dulled()).connect(dulled()).connect(node);
  // It was unplugged, so the next key looks for another.
  stream.getAudioTracks()[0]?.addEventListener("ended", close);
  return { context, stream };
}

function close(): void {
  void device?.then(release, () => undefined);
  device = undefined;
}

function release({ context, stream }: Device): void {
  for (const track of stream.getTracks()) track.stop();
  void context.close();
}

function explain(error: unknown): string {
  switch (error instanceof DOMException ? error.name : "") {
    case "NotAllowedError":
      return "The browser has blocked the microphone. Allow it for this page, beside the address.";
    case "NotFoundError":
      return "This device has no microphone.";
    case "NotReadableError":
      return "Another program has the microphone.";
    default:
      return `The microphone cannot be opened: ${error instanceof Error ? error.message : "the browser gave no reason"}`;
  }
}
