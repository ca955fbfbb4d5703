import { useEffect, useState } from "preact/hooks";

import { post, reported } from "../../shared/api";
import { Button } from "../../shared/button";
import { useFetched } from "../../shared/fetched";
import { useKeys } from "../../shared/keys";
import { Question } from "../../shared/sheet";
import type { Listing, RunSummary } from "../../shared/types";
import { capitalised, counted } from "../../shared/wording";
import { dateOf, nameOfTrainee, reviewUrl, VERDICTS } from "../results";
import { useRoom } from "../room";
import { Reassign } from "./reassign";
import { Picker, RunTable } from "./table";

const PAGE_RUNS = 100;
const REFRESH_MS = 3000;

type Filters = Partial<Record<"search" | "trainee" | "scenario" | "outcome" | "since" | "until", string | undefined>>;

/** The instant at which a day begins or ends on this device's clock. */
function inUtc(day: string | undefined, time: string): string | undefined {
  const instant = new Date(`${day ?? ""}T${time}`);
  return Number.isNaN(instant.getTime()) ? undefined : instant.toISOString().slice(0, 19);
}

function queryOf({ outcome, since, until, ...others }: Filters) {
  const [kind = "", ...value] = outcome?.split(" ") ?? [];
  return { ...others, ...(kind ? { [kind]: value.join(" ") } : {}), since: inUtc(since, "00:00:00"), until: inUtc(until, "23:59:59") };
}

export function ListPage() {
  const { isInstructor } = useRoom();
  const [filters, setFilters] = useState<Filters>({});
  const [limit, setLimit] = useState(PAGE_RUNS);
  const [version, setVersion] = useState(0);
  const [reassigning, setReassigning] = useState<RunSummary>();
  const [deleting, setDeleting] = useState<{ recording: string; about: string }>();
  const { reply, error } = useFetched<Listing>("recordings", { query: { ...queryOf(filters), limit }, version, everyMs: REFRESH_MS });
  // Each request reads a few more of the recordings that are new to the library.
  useEffect(() => {
    if (reply?.unread) setVersion((last) => last + 1);
  }, [reply]);
  useKeys({ "/": () => document.getElementById("search")?.focus() });

  const set = (name: keyof Filters) => (value: string | undefined) => setFilters((last) => ({ ...last, [name]: value }));
  async function change(route: string, body: object): Promise<void> {
    if (await reported(post(`recordings/${route}`, body))) setReassigning(undefined);
    setVersion((last) => last + 1);
  }
  const deleteButton = (recording: string, about: string) => <Button class="quiet" onPress={() => setDeleting({ recording, about })}>Delete</Button>;
  const actions = (run: RunSummary) => (
    <>
      <Button class="quiet" onPress={() => setReassigning(run)}>Reassign</Button>
      {deleteButton(run.recording, `${nameOfTrainee(run)}, ${run.title}, ${dateOf(run)}`)}
    </>
  );
  const day = (label: string, name: "since" | "until") => (
    <label class="row muted">{label}<input type="date" max="9999-12-31" onChange={({ currentTarget }) => set(name)(currentTarget.value)} /></label>
  );
  const outcomes = [
    ...Object.entries(VERDICTS).map(([verdict, text]) => [`verdict ${verdict}`, text] as const),
    ...Object.entries(reply?.endings ?? {}).map(([ending, text]) => [`ending ${ending}`, `Ending: ${text}`] as const),
  ];

  return (
    <main class="scroll">
      <div class="page">
        <div class="row wrap search" role="search">
          <input id="search" type="search" class="grow" aria-label="Search" placeholder="Search" onInput={({ currentTarget }) => set("search")(currentTarget.value)} />
          <Picker label="Trainee" any="Any trainee" value={filters.trainee} options={reply?.people.map(({ id, name }) => [id, name]) ?? []} onPick={set("trainee")} />
          <Picker label="Scenario" any="Any scenario" value={filters.scenario} options={Object.entries(reply?.scenarios ?? {})} onPick={set("scenario")} />
          <Picker label="Outcome" any="Any outcome" value={filters.outcome} options={outcomes} onPick={set("outcome")} />
          <div class="row">{day("From", "since")}{day("to", "until")}</div>
        </div>
        <p class="muted" role="status">
          {error ? <span class="warning">{capitalised(error)}.</span> : !reply ? "Reading the library…"
            : reply.found > 0 ? counted(reply.found, "run")
            : Object.values(filters).some(Boolean) ? "No run fits this search." : "There are no recordings yet. Each run is listed here when it ends."}
          {!!reply?.unread && `, and ${reply.unread} more being read…`}
        </p>
        {!!reply?.runs.length && <RunTable runs={reply.runs} linkTo={({ recording }) => reviewUrl({ recording })} actions={isInstructor ? actions : undefined} />}
        {reply && reply.found > reply.runs.length && <Button onPress={() => setLimit(limit + PAGE_RUNS)}>Show more</Button>}
        {Object.entries(reply?.unreadable ?? {}).map(([recording, cause]) => (
          <p key={recording} class="row"><span class="warning grow note">{cause}</span>{isInstructor && deleteButton(recording, recording)}</p>
        ))}
      </div>
      {reassigning && (
        <Reassign run={reassigning} people={reply?.people ?? []} onClose={() => setReassigning(undefined)} onSave={(person) => change("reassign", { recording: reassigning.recording, person })} />
      )}
      {deleting && (
        <Question title="Delete this recording?" yes="Delete" onYes={() => change("delete", { recording: deleting.recording })} onClose={() => setDeleting(undefined)}>
          {deleting.about}. It is moved, with its notes, to the folder “trash” beside it. Second tries of it are kept.
        </Question>
      )}
    </main>
  );
}
