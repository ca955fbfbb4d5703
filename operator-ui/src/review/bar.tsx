import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";

import { pageUrl, reported } from "../shared/api";
import { Button } from "../shared/button";
import { EmergencyStop } from "../shared/emergency-stop";
import { Icon } from "../shared/icon";
import { useKeys } from "../shared/keys";
import { KeysSheet } from "../shared/keys-sheet";
import { clock } from "../shared/wording";
import { reviewUrl } from "./results";
import { hasTrainee, useRoom, useSettingUp } from "./room";
import { RUN_KEYS } from "./run/page";
import { VIEWER_KEYS } from "./run/viewer";
import { TRANSPORT_KEYS } from "./timeline/transport";

const KEYS = {
  Playing: TRANSPORT_KEYS,
  Debriefing: RUN_KEYS,
  Watching: VIEWER_KEYS,
  Room: [["X", "Next trainee"], ["Esc", "Close what is open, or else the emergency stop"]],
} as const;

interface Props {
  title: string;
  about?: string | undefined;
  badge?: ComponentChildren;
  isLibrary?: boolean;
  links: readonly { text: string; href: string; isCurrent: boolean }[];
  children?: ComponentChildren;
}

/** Notices that were there when the page opened belong to the console. A new one may be the answer to a request. */
function RoomNews() {
  const { state, isConnected } = useRoom();
  const old = useRef<readonly string[]>();
  old.current ??= state?.notices;
  return (
    <div role="status">
      {!isConnected && <p class="banner alarm">Cyclorama does not answer. Trying again…</p>}
      {state?.loading && <p class="banner">The room is being set up: {state.loading}</p>}
      {state?.notices.filter((notice) => !old.current?.includes(notice)).map((notice) => <p key={notice} class="banner">{notice}</p>)}
    </div>
  );
}

export function Bar({ title, about, badge, isLibrary, links, children }: Props) {
  const { state, isInstructor } = useRoom();
  const setUp = useSettingUp();
  const isOver = state?.mode === "review" || state?.phase === "ended";
  const next = isInstructor && isOver && (() => reported(setUp({ command: "reset" })));
  useKeys({ x: next });
  return (
    <>
      <header class="bar">
        {!isLibrary && <a class="button square quiet" href={reviewUrl()} aria-label="Library" title="Library"><Icon name="library" /></a>}
        <div class="heading">
          <div class="row"><h1 class="clipped">{title}</h1>{badge}</div>
          {about && <p class="muted small clipped">{about}</p>}
        </div>
        <nav aria-label="Pages">
          {links.map(({ text, href, isCurrent }) => <a key={text} href={href} aria-current={isCurrent && "page"}>{text}</a>)}
        </nav>
        <div class="row end grow">
          {children}
          {next && <Button hotKey="X" onPress={next}>Next trainee</Button>}
          {state && !isOver && (
            <a class="button" href={pageUrl("").href}>
              Console{hasTrainee(state) && <span class="chip good number">{state.phase} {clock(state.t)}</span>}
            </a>
          )}
          <KeysSheet groups={KEYS} />
          {isInstructor ? <EmergencyStop engaged={state?.emergency_stop ?? false} /> : state && <span class="chip">Observer</span>}
        </div>
      </header>
      <RoomNews />
    </>
  );
}
