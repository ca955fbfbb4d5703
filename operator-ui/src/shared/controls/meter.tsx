const FLOOR_DB = -70;

export const Meter = ({ share }: { share: number }) => (
  <span class="meter">
    <span style={{ width: `${Math.min(Math.max(share, 0), 1) * 100}%` }} />
  </span>
);

/** Relative to full scale. */
export const LevelMeter = ({ levelDb }: { levelDb: number | null }) => <Meter share={1 - (levelDb ?? FLOOR_DB) / FLOOR_DB} />;
