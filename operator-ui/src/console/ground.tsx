// The map, and putting things on it.

import { useState } from "preact/hooks";

import { send } from "../shared/api";
import { Button } from "../shared/button";
import { useFetched } from "../shared/fetched";
import { useCancel } from "../shared/keys";
import type { Ground as Point } from "../shared/map/camera";
import { SceneMap } from "../shared/map/map";
import type { Layout } from "../shared/types";
import { capitalised } from "../shared/wording";
import { useRoom } from "./room";

export function Ground({ selected, onSelect }: { selected: string | undefined; onSelect: (id: string) => void }) {
  const { state, world, isInstructor, isRunning } = useRoom();
  const layout = useFetched<Layout>("layout").reply;
  const things = [
    { kind: "explosion" as const, id: null, label: "Explosion" },
    ...state.vehicles.map((vehicle) => ({ kind: "vehicle" as const, ...vehicle })),
    ...state.sounds.map((sound) => ({ kind: "sound" as const, ...sound })),
  ];
  const [index, setIndex] = useState(0);
  const [isArmed, setArmed] = useState(false);
  const thing = isArmed && isRunning ? things[index] : undefined;
  useCancel(thing !== undefined && (() => setArmed(false)));

  function place({ x, z }: Point): void {
    setArmed(false);
    if (thing) void send({ command: "place", kind: thing.kind, what: thing.id, x, z });
  }
  const options = (kind: string) =>
    things.map((each, at) => each.kind === kind && <option key={at} value={at}>{capitalised(each.label)}</option>);

  return (
    <section class="panel grow" aria-label="Map">
      <div class="panel-head">
        <h2>Map</h2>
        {isInstructor && (
          <>
            <select aria-label="What to place" value={index} onChange={(menu) => setIndex(Number(menu.currentTarget.value))}>
              {options("explosion")}
              {state.vehicles.length > 0 && <optgroup label="Vehicles">{options("vehicle")}</optgroup>}
              {state.sounds.length > 0 && <optgroup label="Sounds">{options("sound")}</optgroup>}
            </select>
            <Button icon="pin" aria-pressed={thing !== undefined} enabled={isRunning} onPress={() => setArmed(!isArmed)}>Place</Button>
          </>
        )}
      </div>
      <SceneMap layout={layout} figures={world.figures} names={state.cast} tasks={state.tasks} selected={selected} onSelect={onSelect} onPoint={thing && place} />
      {thing && <p class="placing" role="status">Tap the place, or use the arrow keys and Enter. Esc cancels.</p>}
    </section>
  );
}
