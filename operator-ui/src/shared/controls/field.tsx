import type { InputHTMLAttributes } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { Button } from "../button";
import { useKeys } from "../keys";

/** Cyclorama refuses longer text. */
export const MOST_CHARACTERS = 500;

interface FieldProps extends Pick<InputHTMLAttributes, "placeholder" | "onKeyDown"> {
  label: string;
  value: string;
  onChange: (value: string) => void;
  /** It brings the focus here, after `reveal` has brought the field into sight. */
  hotKey?: string | undefined;
  reveal?: (() => void) | undefined;
  /** Whether the hot key selects the text, so that typing replaces it. */
  retypes?: boolean;
}

export function Field({ label, onChange, hotKey, reveal, retypes, ...input }: FieldProps) {
  const field = useRef<HTMLInputElement>(null);
  const [calls, setCalls] = useState(0);
  function call(): void {
    reveal?.();
    setCalls(calls + 1);
  }
  useKeys(hotKey ? { [hotKey.toLowerCase()]: call } : {});
  useLayoutEffect(() => {
    if (calls > 0) field.current?.focus();
    if (calls > 0 && retypes) field.current?.select();
  }, [calls]);
  return (
    <span class="field">
      <input
        ref={field}
        type="text"
        maxLength={MOST_CHARACTERS}
        autocomplete="off"
        aria-label={label}
        aria-keyshortcuts={hotKey}
        placeholder={`${label}…`}
        onInput={(typed) => onChange(typed.currentTarget.value)}
        {...input}
      />
      {hotKey && <kbd aria-hidden="true">{hotKey}</kbd>}
    </span>
  );
}

/** Gives the keyboard back to the hot keys. */
export function leaveField(): void {
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
}

interface FormProps extends Pick<FieldProps, "label" | "hotKey" | "reveal"> {
  button: string;
  enabled: boolean;
  /** Resolves to whether the text was taken. If not, it stays in the field. */
  onSend: (text: string) => Promise<boolean>;
  /** Whether the focus stays for more text. */
  stays?: boolean;
}

export function TextForm({ button, enabled, onSend, stays, ...field }: FormProps) {
  const [text, setText] = useState("");

  async function submit(): Promise<void> {
    const words = text.trim();
    if (words === "" || !stays) leaveField();
    if (words === "") return;
    setText("");
    if (!(await onSend(words))) setText((typedSince) => `${words} ${typedSince}`.trim());
  }

  return (
    <div class="row text-form">
      <Field {...field} value={text} onChange={setText} onKeyDown={(key) => key.key === "Enter" && !key.isComposing && void submit()} />
      <Button enabled={enabled} onPress={submit}>{button}</Button>
    </div>
  );
}
