import type { ButtonHTMLAttributes } from "preact";

import { Icon, type IconName } from "./icon";

export interface ButtonProps extends ButtonHTMLAttributes {
  onPress?: () => unknown;
  /** Unlike `disabled`, this keeps the keyboard's focus on a button that has just done its work. */
  enabled?: boolean;
  /** Whether each click of a double click counts. */
  repeats?: boolean;
  icon?: IconName;
  /** The key to show on it. `useKeys` binds it. */
  hotKey?: string | undefined;
}

export function Button({ onPress, enabled = true, repeats, icon, hotKey, children, ...rest }: ButtonProps) {
  const onClick = (click: MouseEvent): void => {
    if (!enabled) click.preventDefault();
    else if (repeats || click.detail < 2) onPress?.();
  };
  return (
    <button type="button" aria-disabled={!enabled} aria-keyshortcuts={hotKey} onClick={onClick} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
      {hotKey && <kbd aria-hidden="true">{hotKey}</kbd>}
    </button>
  );
}

export const IconButton = ({ label, ...rest }: ButtonProps & { icon: IconName; label: string }) => (
  <Button class="square" aria-label={label} title={label} {...rest} />
);
