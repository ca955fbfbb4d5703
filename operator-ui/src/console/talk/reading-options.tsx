import { useMemo } from "preact/hooks";

import { capitalised, titled } from "../../shared/wording";
import { useRoom } from "../room";

/** What words can mean, for a menu. Each value is a place in the state's `readings`. */
export function ReadingOptions() {
  const { readings, run } = useRoom().state;
  const groups = useMemo(
    () =>
      [...new Set(readings.map(({ act }) => act.act))].map((kind) => (
        <optgroup key={kind} label={titled(kind)}>
          {readings.map(({ act, label }, at) => act.act === kind && <option key={at} value={at}>{capitalised(label)}</option>)}
        </optgroup>
      )),
    [run],
  );
  return <>{groups}</>;
}
