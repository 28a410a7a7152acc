// The small parts that several pages have.

import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";

/** Drawn, as fonts differ in which of these signs they have. */
const ICONS = {
  start: "M3 3h2v10H3zM13 3v10L6 8z",
  back: "M11 3v10L4 8z",
  play: "M4 2v12l10-6z",
  pause: "M3 2h4v12H3zM9 2h4v12H9z",
  forward: "M5 3v10l7-5z",
  end: "M11 3h2v10h-2zM3 3v10l7-5z",
  up: "M8 2l6 7h-4v5H6V9H2z",
  down: "M8 14l6-7h-4V2H6v5H2z",
  left: "M2 8l7-6v4h5v4H9v4z",
  right: "M14 8L7 2v4H2v4h5v4z",
  plus: "M7 2h2v5h5v2H9v5H7V9H2V7h5z",
  minus: "M2 7h12v2H2z",
};

interface ButtonProps {
  onPress(): void;
  readonly icon?: keyof typeof ICONS;
  /** What it is called, if its text does not say. */
  readonly label?: string;
  readonly class?: string | undefined;
  readonly isPressed?: boolean;
  /** It keeps the keyboard's focus, which a button that is truly disabled would drop. */
  readonly isIdle?: boolean;
  /** Whether a double click counts as one, because the first click changes what the button does. */
  readonly changes?: boolean;
  readonly children?: ComponentChildren;
}

/** A button. A click does not leave the focus on it, or the next Space or Enter would press it again. */
export function Button({ onPress, icon, label, class: name, isPressed, isIdle, changes, children }: ButtonProps) {
  const onClick = ({ detail: clicks, currentTarget }: MouseEvent) => {
    if (clicks > 0) (currentTarget as HTMLElement).blur();
    if (clicks < 2 || !changes) onPress();
  };
  const state = { "aria-label": label, "aria-pressed": isPressed, "aria-disabled": isIdle };
  return (
    <button type="button" class={name} title={label} onClick={onClick} {...state}>
      {icon && (
        <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
          <path d={ICONS[icon]} />
        </svg>
      )}
      {children}
    </button>
  );
}

/** A status in words, with a sign and a colour besides. */
export function Badge({ status, text = status }: { status: string; text?: string }) {
  return <span class={`badge is-${status}`}>{text}</span>;
}

/** A key, and what it does. */
export type KeyHelp = readonly [key: string, does: string];

/** A line on what keys do. */
export function Keys({ keys }: { keys: readonly KeyHelp[] }) {
  return (
    <p class="keys">
      {keys.map(([key, does]) => (
        <span>
          <kbd>{key}</kbd> {does}
        </span>
      ))}
    </p>
  );
}

/** Listens to the keys. The browser does nothing more with one for which `onKey` gives true. */
export function useKeys(onKey: (event: KeyboardEvent) => boolean): void {
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent) => onKey(event) && event.preventDefault();
    document.addEventListener("keydown", listener);
    return () => document.removeEventListener("keydown", listener);
  });
}
