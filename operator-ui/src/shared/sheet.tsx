import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { Button, IconButton } from "./button";
import { useCancel } from "./keys";

interface Props {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** Lies over the page below its bar. It is not modal, which would put the emergency stop out of reach. */
export function Sheet({ title, onClose, children }: Props) {
  const sheet = useRef<HTMLDivElement>(null);
  useCancel(onClose);
  useLayoutEffect(() => {
    const opener = document.activeElement;
    sheet.current?.querySelector("button")?.focus();
    return () => {
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  return (
    <div class="scrim" onClick={(click) => click.target === click.currentTarget && onClose()}>
      <div ref={sheet} class="sheet" role="dialog" aria-label={title}>
        <div class="sheet-head">
          <h2>{title}</h2>
          <IconButton icon="cross" label="Close" onPress={onClose} />
        </div>
        {children}
      </div>
    </div>
  );
}

/** Asks before something that cannot be undone. */
export function Question({ yes, onYes, children, ...sheet }: Props & { yes: string; onYes: () => unknown }) {
  function agree(): void {
    sheet.onClose();
    onYes();
  }
  return (
    <Sheet {...sheet}>
      <p class="muted">{children}</p>
      <div class="row end">
        <Button onPress={sheet.onClose}>Cancel</Button>
        <Button class="danger" onPress={agree}>{yes}</Button>
      </div>
    </Sheet>
  );
}
