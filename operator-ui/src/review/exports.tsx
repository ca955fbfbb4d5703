import { useState } from "preact/hooks";

import { apiUrl, post, reported } from "../shared/api";
import { Button } from "../shared/button";
import { useFetched } from "../shared/fetched";
import { Icon } from "../shared/icon";
import { Sheet } from "../shared/sheet";
import { toast } from "../shared/toast";
import type { VideoStatus } from "../shared/types";
import { capitalised } from "../shared/wording";
import { useRoom } from "./room";

const FORMATS = [
  ["report", "html", "Report", "One printable page, with charts and stills"],
  ["csv", "csv", "Spreadsheet", "CSV"],
  ["xapi", "xapi.jsonl", "xAPI statements", "For a learning record store"],
  ["emotionml", "emotionml", "EmotionML", "The characters' emotions and moods"],
  ["events", "jsonl", "Events", "JSON Lines"],
] as const;
const STATUS_EVERY_MS = 1000;
const KEPT_MS = 60_000;

/** Unlike a link, it can show that the file is being made, and say why it was not. */
export function DownloadButton({ url, fileName, children }: { url: URL; fileName: string; children: string }) {
  const [isBusy, setBusy] = useState(false);
  async function save(): Promise<void> {
    setBusy(true);
    try {
      const response = await fetch(url);
      if (!response.ok) throw new Error(((await response.json()) as { error: string }).error);
      const href = URL.createObjectURL(await response.blob());
      const given = /filename="([^"]+)"/.exec(response.headers.get("content-disposition") ?? "")?.[1];
      Object.assign(document.createElement("a"), { href, download: given ?? fileName }).click();
      setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
    } catch (error) {
      toast(`Not saved: ${(error as Error).message}.`, "warning");
    }
    setBusy(false);
  }
  return <Button icon="download" enabled={!isBusy} onPress={save}>{isBusy ? "Making it…" : children}</Button>;
}

function Video({ recording }: { recording: string }) {
  const { isInstructor } = useRoom();
  const [version, setVersion] = useState(0);
  const { reply } = useFetched<VideoStatus>("recordings/video/status", { query: { recording }, version, everyMs: STATUS_EVERY_MS });
  const ask = (action: string) => reported(post(`recordings/video/${action}`, { recording })).then(() => setVersion(version + 1));
  const job = reply?.job?.recording === recording ? reply.job : undefined;
  const isWaiting = !job && reply?.job?.working === true;
  return (
    <li>
      <div class="stack grow">
        {job?.working ? <progress aria-label="Video" value={job.frames_done} max={Math.max(job.frames, 1)} /> : null}
        <span class={job?.failure ? "warning" : "muted"}>
          {job?.working ? `Frame ${job.frames_done} of ${job.frames}. It carries on if you leave this page.`
            : job?.failure ? capitalised(job.failure)
            : isWaiting ? "Another run's video is being made."
            : "MP4, with sound and captions"}
        </span>
      </div>
      {job?.working ? isInstructor && <Button onPress={() => ask("cancel")}>Cancel the video</Button>
        : reply?.bytes ? <a class="button" href={apiUrl("recordings/video", { recording }).href} download={`${recording}.mp4`}><Icon name="download" />Video, {(reply.bytes / 1e6).toFixed(1)} MB</a>
        : <Button icon="play" enabled={isInstructor && !isWaiting} onPress={() => ask("make")}>Make a video</Button>}
    </li>
  );
}

export function ExportButton({ recording }: { recording: string }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button icon="download" aria-label="Export" onPress={() => setOpen(true)}><span class="if-wide">Export</span></Button>
      {isOpen && (
        <Sheet title="Export" onClose={() => setOpen(false)}>
          <ul class="exports">
            {FORMATS.map(([format, extension, name, about]) => (
              <li key={format}>
                <span class="muted grow">{about}</span>
                <DownloadButton url={apiUrl("recordings/export", { recording, format })} fileName={`${recording}.${extension}`}>{name}</DownloadButton>
              </li>
            ))}
            <Video recording={recording} />
          </ul>
        </Sheet>
      )}
    </>
  );
}
