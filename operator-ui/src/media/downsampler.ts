export const VOICE_RATE_HZ = 16_000;

/** Turns a stream, which has had its treble taken off, into 16-bit samples at the rate that Cyclorama takes. */
export class Downsampler {
  /** Where the next sample falls, counted from the last one of the piece before. */
  private position = 1;
  private last = 0;

  constructor(private readonly fromRateHz: number) {}

  convert(piece: Float32Array): number[] {
    const converted = [];
    for (; this.position < piece.length; this.position += this.fromRateHz / VOICE_RATE_HZ) {
      const index = Math.floor(this.position);
      const [before, after] = [piece[index - 1] ?? this.last, piece[index] ?? 0];
      const level = before + (after - before) * (this.position - index);
      converted.push(Math.round(32_767 * Math.max(-1, Math.min(1, level))));
    }
    this.position -= piece.length;
    this.last = piece.at(-1) ?? this.last;
    return converted;
  }
}
