import { LevelMeter } from "../../shared/controls/meter";
import { Icon, type IconName } from "../../shared/icon";
import type { Check, Standing } from "../../shared/types";
import { capitalised, counted } from "../../shared/wording";
import { useRoom } from "../room";

const ICONS: Record<Standing, IconName> = { good: "check", warning: "warning", failed: "cross", unused: "minus" };

export function verdict(checks: readonly Check[]): { tone: Standing; text: string } {
  const count = (wanted: Standing) => checks.filter(({ standing }) => standing === wanted).length;
  if (count("failed") > 0) return { tone: "failed", text: `${counted(count("failed"), "check")} failed. You can still start.` };
  if (count("warning") > 0) return { tone: "warning", text: `Ready, with ${counted(count("warning"), "warning")}` };
  return { tone: "good", text: "The room is ready" };
}

/** The readiness check, and any notice that it does not repeat. */
export function Checks() {
  const { setup, microphone, notices } = useRoom().state;
  return (
    <ul class="checklist checks">
      {setup.checks.map(({ name, standing, detail }) => (
        <li key={name}>
          <span class={standing === "unused" ? "muted" : standing} role="img" aria-label={capitalised(standing)}><Icon name={ICONS[standing]} /></span>
          <span>
            <b>{capitalised(name)}</b>
            {name.toLowerCase() === "microphone" && microphone.mode !== "absent" && <LevelMeter levelDb={microphone.level_db} />}
            <small>{capitalised(detail)}</small>
          </span>
        </li>
      ))}
      {notices.filter((notice) => !setup.checks.some(({ detail }) => detail.includes(notice))).map((notice) => (
        <li key={notice} class="warning"><Icon name="warning" /><span>{capitalised(notice)}</span></li>
      ))}
    </ul>
  );
}
