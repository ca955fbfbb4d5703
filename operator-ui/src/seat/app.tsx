// An invitation opens the lobby, and joining gives this tab the token of one role.

import { useEffect, useState } from "preact/hooks";

import { presentToken } from "../shared/api";
import { useFetched } from "../shared/fetched";
import type { SeatView } from "../shared/types";
import { capitalised } from "../shared/wording";
import { Lobby } from "./lobby";
import { Seat } from "./seat";

const LOOKS_EVERY_MS = 300;
/** The tab keeps its seat through a reload. */
const KEPT_AS = "seat";

function Seated({ onOver }: { onOver: (why: string) => void }) {
  const { reply: view, error, status } = useFetched<SeatView>("seat", { everyMs: LOOKS_EVERY_MS });
  // A token that is not known at all is from before a restart.
  const whyOver = status === 410 ? error : status === 401 ? "your seat is gone" : undefined;
  useEffect(() => {
    if (whyOver) onOver(`${capitalised(whyOver)}.`);
  }, [whyOver]);
  if (!view) return <main class="message"><h1>Taking your seat…</h1></main>;
  return (
    <>
      <Seat view={view} />
      {error && !whyOver && <p class="lost" role="alert">No connection to Cyclorama. Your seat is kept for half a minute. Reconnecting…</p>}
    </>
  );
}

export function App() {
  const [token, setToken] = useState(() => sessionStorage.getItem(KEPT_AS) ?? undefined);
  const [farewell, setFarewell] = useState<string>();
  presentToken(token);
  function change(next: string | undefined, why?: string): void {
    if (next) sessionStorage.setItem(KEPT_AS, next);
    else sessionStorage.removeItem(KEPT_AS);
    setToken(next);
    setFarewell(why);
  }
  return token ? <Seated key={token} onOver={(why) => change(undefined, why)} /> : <Lobby farewell={farewell} onJoined={change} />;
}
