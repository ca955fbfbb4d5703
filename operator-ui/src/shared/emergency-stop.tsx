import { send } from "./api";
import { Button } from "./button";
import { useWindowEvent } from "./keys";

const stop = () => send({ command: "panic" });

/** Its key works even while text is being typed. */
export function EmergencyStop({ engaged }: { engaged: boolean }) {
  useWindowEvent("keydown", (press) => {
    if (press.key === "Escape" && !press.repeat && !press.isComposing) void stop();
  });
  return (
    <Button class={engaged ? "emergency engaged" : "emergency"} aria-keyshortcuts="Escape" repeats onPress={stop}>
      Emergency stop <kbd aria-hidden="true">Esc</kbd>
    </Button>
  );
}
