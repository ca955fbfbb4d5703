import { useEffect } from "preact/hooks";

import { useFetched } from "../shared/fetched";
import { useLive } from "../shared/live";
import type { Granted } from "../shared/types";
import { Bar } from "./bar";
import { ComparePage } from "./compare";
import { DebriefPage } from "./debrief";
import { ExportButton } from "./exports";
import { ClassPage } from "./library/class";
import { ListPage } from "./library/list";
import { ProgressPage } from "./library/progress";
import { useLoaded, Waiting } from "./loaded";
import { conditionsOf, dateOf, nameOfTrainee, reviewUrl, VerdictChip } from "./results";
import { RoomContext } from "./room";
import { RunPage } from "./run/page";

const asked = (name: string): string | undefined => new URLSearchParams(location.search).get(name) ?? undefined;
const page = asked("page");

function Recording({ recording }: { recording: string }) {
  const { loaded, error } = useLoaded(recording);
  const summary = loaded?.debrief.run;
  const title = summary ? (summary.person?.name ?? summary.title) : "Review";
  useEffect(() => {
    if (summary) document.title = `${nameOfTrainee(summary)}, ${dateOf(summary)} · Cyclorama review`;
  }, [title]);
  const pages = [["Replay", undefined], ["Debrief", "debrief"], ["Compare", "compare"]] as const;
  const about = summary && [summary.person && summary.title, conditionsOf(summary), dateOf(summary)].filter(Boolean).join(" · ");
  return (
    <>
      <Bar title={title} about={about} links={pages.map(([text, name]) => ({ text, href: reviewUrl({ recording, page: name }), isCurrent: name === page }))}
        badge={summary && <VerdictChip verdict={summary.verdict} />}>
        <ExportButton recording={recording} />
      </Bar>
      {loaded?.debrief.warnings.map((warning) => <p key={warning} class="banner">{warning}</p>)}
      {!loaded ? <Waiting error={error} />
        : page === "debrief" ? <DebriefPage {...loaded} />
        : page === "compare" ? <ComparePage first={loaded} other={asked("with")} />
        : <RunPage {...loaded} from={Number(asked("t")) || undefined} />}
    </>
  );
}

function Library() {
  const pages = [["Recordings", undefined], ["Progress", "progress"], ["Class", "class"]] as const;
  return (
    <>
      <Bar title="Library" isLibrary links={pages.map(([text, name]) => ({ text, href: reviewUrl({ page: name }), isCurrent: name === page }))} />
      {page === "progress" ? <ProgressPage trainee={asked("trainee")} /> : page === "class" ? <ClassPage /> : <ListPage />}
    </>
  );
}

export function App() {
  const { status, room } = useLive();
  const isInstructor = useFetched<Granted>("access").reply?.rights === "instructor";
  const recording = asked("recording");
  useEffect(() => void (document.body.dataset.link = status), [status]);
  if (status === "refused") {
    return <main class="nothing"><p class="warning">The token is missing or wrong. Use the address that Cyclorama printed when it started.</p></main>;
  }
  return (
    <RoomContext.Provider value={{ state: room?.state, isInstructor, isConnected: status !== "reconnecting" }}>
      {recording ? <Recording recording={recording} /> : <Library />}
    </RoomContext.Provider>
  );
}
