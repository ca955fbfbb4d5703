// Who plays each role, with their points and alliances.

import { useMemo } from "preact/hooks";

import { send } from "../../shared/api";
import { Button } from "../../shared/button";
import { societyOf } from "../../shared/society";
import type { RoleState, State } from "../../shared/types";
import { capitalised, counted, nameOf } from "../../shared/wording";
import { useRoom } from "../room";
import { Invite } from "./invitation";

function playerOf({ id, present, player }: RoleState, { taken_over }: State): string {
  if (player.kind === "seat") return player.away ? `${player.name}, away` : player.name;
  if (player.kind === "room") return "In the room";
  if (!present) return "Not in the exercise";
  return taken_over.includes(id) ? "The instructor" : "Agent";
}

/** The one thing that the instructor can do with a role as it stands. */
function changeOf({ id, present, player }: RoleState, { trainee }: State) {
  if (player.kind === "seat") return { label: "Unseat", command: { command: "unseat", who: id } } as const;
  if (player.kind === "room") return { label: "To agent", command: { command: "unseat", who: id } } as const;
  if (id === trainee) return { label: "To room", command: { command: "reseat" } } as const;
  return { label: present ? "Remove" : "Add", command: { command: present ? "remove" : "add", who: id } } as const;
}

export function RoleList({ roles, points }: { roles: readonly RoleState[]; points?: ReadonlyMap<string, number> }) {
  const { state, isInstructor, isOpen } = useRoom();
  return (
    <ul class="roles" aria-label="Roles">
      {roles.map((role) => {
        const [{ label, command }, score] = [changeOf(role, state), points?.get(role.id)];
        const tone = role.player.kind === "agent" ? "muted" : role.player.kind === "seat" && role.player.away ? "warning" : "person";
        return (
          <li key={role.id} class={role.present ? "row" : "row absent"} data-role={role.id}>
            <span class="grow">
              <b class="clipped">{capitalised(role.label)}</b> <small class={`clipped ${tone}`}>{playerOf(role, state)}</small>
            </span>
            {score !== undefined && <span class="chip points">{counted(score, "point")}</span>}
            {isInstructor && <Button aria-label={`${label}: ${role.label}`} enabled={isOpen} onPress={() => send(command)}>{label}</Button>}
          </li>
        );
      })}
    </ul>
  );
}

export function Roles() {
  const { state, events, isInstructor } = useRoom();
  const { alliances, points } = useMemo(() => societyOf(events), [events]);
  // By what stays the same through a run, so that no button moves from under a finger.
  const rank = ({ id, offered }: RoleState) => (id === state.trainee ? 0 : offered ? 1 : 2);
  return (
    <div class="scroll sections" tabIndex={0}>
      {isInstructor && <div class="row"><Invite /></div>}
      <RoleList roles={[...state.roles].sort((a, b) => rank(a) - rank(b))} points={points} />
      {events.some(({ type }) => type === "alliance") && (
        <section aria-label="Alliances">
          <h3>Alliances</h3>
          <ul class="items">
            {alliances.map(({ n, who, cause }) => (
              <li key={n}>{capitalised(who.map((id) => nameOf(state.cast, id)).join(" and "))}<small>{capitalised(cause)}</small></li>
            ))}
            {alliances.length === 0 && <li class="muted">Nobody stands with anybody now.</li>}
          </ul>
        </section>
      )}
    </div>
  );
}
