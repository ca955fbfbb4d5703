import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

interface Props<Name extends string> {
  label: string;
  names: readonly Name[];
  current: Name;
  onChoose: (name: Name) => void;
  /** The current tab's content. */
  children: ComponentChildren;
}

export function Tabs<Name extends string>({ label, names, current, onChoose, children }: Props<Name>) {
  const id = useId();
  const at = names.indexOf(current);

  function onKeyDown(press: KeyboardEvent): void {
    const steps: Record<string, number> = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 };
    const next = steps[press.key];
    const name = next === undefined ? undefined : names.at(next % names.length);
    if (name === undefined) return;
    press.preventDefault();
    onChoose(name);
    document.getElementById(`${id}-${names.indexOf(name)}`)?.focus();
  }

  return (
    <>
      <div class="tabs" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
        {names.map((name, index) => (
          <button
            key={name}
            id={`${id}-${index}`}
            role="tab"
            aria-selected={index === at}
            aria-controls={id}
            tabIndex={index === at ? 0 : -1}
            onClick={() => onChoose(name)}
          >
            {name}
          </button>
        ))}
      </div>
      <div id={id} class="tab-panel" role="tabpanel" aria-labelledby={`${id}-${at}`}>
        {children}
      </div>
    </>
  );
}
