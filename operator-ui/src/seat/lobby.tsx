import { useEffect, useState } from "preact/hooks";

import { speakers } from "../media/speakers";
import { causeOf, post } from "../shared/api";
import { Button } from "../shared/button";
import { useFetched } from "../shared/fetched";
import type { Joined, Lobby as Offer, LobbyRole } from "../shared/types";
import { capitalised } from "../shared/wording";

const LOOKS_EVERY_MS = 1000;
const LONGEST_NAME = 40;
const NAME_KEPT_AS = "name";
const LOT = "";

interface Props {
  /** Why the last seat ended. */
  farewell: string | undefined;
  onJoined: (token: string) => void;
}

export function Lobby({ farewell, onJoined }: Props) {
  const { reply: offer, error, status } = useFetched<Offer>("lobby", { everyMs: LOOKS_EVERY_MS });
  const [name, setName] = useState(() => sessionStorage.getItem(NAME_KEPT_AS) ?? "");
  const [wanted, setWanted] = useState(LOT);
  const [refusal, setRefusal] = useState<string>();
  const [isJoining, setJoining] = useState(false);
  useEffect(() => {
    document.title = offer?.title ? `${offer.title} · Cyclorama` : "Cyclorama";
  }, [offer?.title]);

  if (status === 401 || status === 403) {
    return (
      <main id="refused" class="message">
        <h1>This address has no valid invitation</h1>
        <p>{farewell} Ask the instructor for the code under <i>Invite players</i>, and scan it again.</p>
      </main>
    );
  }
  if (!offer) return <main class="message"><h1>Connecting to Cyclorama…</h1></main>;

  async function join(): Promise<void> {
    // A browser lets a page sound only from a click or a key.
    speakers();
    sessionStorage.setItem(NAME_KEPT_AS, name);
    setJoining(true);
    try {
      onJoined((await post<Joined>("lobby/join", { name, role: wanted === LOT ? null : wanted })).token);
    } catch (cause) {
      setRefusal(causeOf(cause));
      setJoining(false);
    }
  }
  const card = ({ id, label, free }: Omit<LobbyRole, "offered">) => (
    <label key={id} class={id === LOT ? "role lot" : "role"}>
      <input type="radio" name="role" required checked={id === wanted && free} disabled={!free} onChange={() => setWanted(id)} />
      <span class="grow">{capitalised(label)}</span>
      {!free && <small>taken</small>}
    </label>
  );
  const offered = offer.roles.filter((role) => role.offered);
  const others = offer.roles.filter((role) => !role.offered);
  const hasLot = offered.some(({ free }) => free);
  const problem = error ?? offer.closed ?? refusal;

  return (
    <main class="lobby">
      <form
        class="panel"
        onSubmit={(submit) => {
          submit.preventDefault();
          if (!isJoining) void join();
        }}
      >
        <div>
          <h2>You are invited to</h2>
          <h1 class="headline">{offer.title || "An exercise"}</h1>
        </div>
        {farewell && <p class="farewell" role="status">{farewell}</p>}
        <label class="stack">
          <span class="legend">Your name</span>
          <input type="text" required maxLength={LONGEST_NAME} autocomplete="name" value={name} onInput={(typed) => setName(typed.currentTarget.value)} />
        </label>
        {offer.roles.length > 0 && (
          <fieldset>
            <legend class="legend">Your role</legend>
            <div class="roles">
              {hasLot && card({ id: LOT, label: "Draw one by lot", free: true })}
              {(hasLot ? offered : offer.roles).map(card)}
            </div>
            {hasLot && others.length > 0 && <details><summary>Other characters</summary><div class="roles">{others.map(card)}</div></details>}
          </fieldset>
        )}
        {problem && <p class="warning" role="alert">You cannot join: {problem}.</p>}
        <Button type="submit" class="primary" icon="right" enabled={!offer.closed && !isJoining}>Take the seat</Button>
        <p class="small muted">Wear headphones. What you say and type is recorded with your name, for the review.</p>
      </form>
    </main>
  );
}
