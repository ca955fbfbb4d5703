// What the instructor leaves in the recording for the review.

import { send } from "../shared/api";
import { Button } from "../shared/button";
import { TextForm } from "../shared/controls/field";
import { useKeys } from "../shared/keys";
import { toast } from "../shared/toast";
import type { Command } from "../shared/types";
import { useRoom } from "./room";

const RATINGS = [1, 2, 3, 4, 5];

async function mark(command: Command, done: string): Promise<boolean> {
  const isTaken = await send(command);
  if (isTaken) toast(done);
  return isTaken;
}

const bookmark = () => mark({ command: "bookmark" }, "Bookmarked");
const rate = (rating: number) => () => mark({ command: "rate", rating }, `Rated ${rating} of 5`);

export function Marks() {
  const { isUnderWay } = useRoom();
  useKeys(isUnderWay ? { b: bookmark, ...Object.fromEntries(RATINGS.map((rating) => [`shift+${rating}`, rate(rating)])) } : {});
  return (
    <>
      <Button icon="bookmark" hotKey="B" enabled={isUnderWay} onPress={bookmark}>Bookmark</Button>
      <TextForm label="Note for the review" hotKey="N" button="Note" enabled={isUnderWay} onSend={(text) => mark({ command: "note", text }, "Noted")} />
      <div class="ratings" role="group" aria-label="Rate this moment">
        <span class="small muted" aria-hidden="true">Rate</span>
        {RATINGS.map((rating) => (
          <Button key={rating} class="square" aria-label={`Rate ${rating} of 5`} aria-keyshortcuts={`Shift+${rating}`} title={`Shift+${rating}`} enabled={isUnderWay} onPress={rate(rating)}>
            {rating}
          </Button>
        ))}
      </div>
    </>
  );
}
