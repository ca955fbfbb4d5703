import { useLayoutEffect, useState } from "preact/hooks";

import { useMediaQuery } from "../shared/media-query";
import { Tabs } from "../shared/tabs";
import type { SeatView } from "../shared/types";
import { capitalised } from "../shared/wording";
import { Around } from "./around";
import { Bar } from "./bar";
import { Heard, Menu, Speak, useVoice } from "./talk";
import { View } from "./view";

/** On a screen this small, the three panels share one. */
const SMALL = "(max-width: 760px), (max-height: 520px)";
const PANELS = ["Conversation", "Things to say", "Around you"] as const;

export function Seat({ view }: { view: SeatView }) {
  const isSmall = useMediaQuery(SMALL);
  const [tab, setTab] = useState<(typeof PANELS)[number]>("Conversation");
  const { heard, menu, nearby } = view.surroundings;
  const isRunning = view.phase === "running" && !view.waiting;
  const voice = useVoice(view.surroundings);
  useLayoutEffect(() => {
    document.body.dataset.phase = view.waiting ? "" : view.phase;
    document.title = `${capitalised(view.label)} · Cyclorama`;
  }, [view.phase, view.waiting, view.label]);

  const panels = {
    Conversation: <Heard lines={heard} waiting={voice.waiting} />,
    "Things to say": <Menu items={menu} voice={voice} isRunning={isRunning} />,
    "Around you": <Around nearby={nearby} isRunning={isRunning} />,
  };
  const speak = <Speak voice={voice} isRunning={isRunning} />;
  return (
    <>
      <Bar view={view} />
      <main class={isSmall ? "seat compact" : "seat"}>
        <View view={view} isRunning={isRunning} />
        {isSmall ? (
          <section class="panel" aria-label="Talk">
            <Tabs label="Panels" names={PANELS} current={tab} onChoose={setTab}>{panels[tab]}</Tabs>
            {speak}
          </section>
        ) : (
          PANELS.map((name) => (
            <section key={name} class="panel" aria-label={name}>
              <h2>{name}</h2>
              {panels[name]}
              {name === "Conversation" && speak}
            </section>
          ))
        )}
      </main>
    </>
  );
}
