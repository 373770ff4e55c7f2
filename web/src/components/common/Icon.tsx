const PATHS = {
  check: "M3 8.5l3.5 3.5L13 4.5",
  close: "M4 4l8 8M12 4l-8 8",
  cold: "M8 1.5v13M2.4 4.75l11.2 6.5M2.4 11.25l11.2-6.5M6.3 2.5L8 4l1.7-1.5M6.3 13.5L8 12l1.7 1.5",
  copy: "M6 6h7v7H6zM10 3.5V3H3v7h.5",
  down: "M4 6l4 4 4-4",
  download: "M8 2.5v8M4.5 7L8 10.5 11.5 7M3 13.5h10",
  fit: "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
  grow: "M9.5 2.5h4v4M13.5 2.5L9.5 6.5M6.5 13.5h-4v-4M2.5 13.5l4-4",
  help: "M5.5 5.7a2.5 2.5 0 1 1 3.7 2.2C8.5 8.3 8 8.8 8 9.7M8 12.7v.1",
  link: "M6.5 9.5l3-3M7 4.5l1-1a3.2 3.2 0 0 1 4.5 4.5l-1 1M9 11.5l-1 1A3.2 3.2 0 0 1 3.5 8l1-1",
  minus: "M3.5 8h9",
  mixed: "M8 3a5 5 0 1 0 0 10A5 5 0 0 0 8 3v10M8 6h4M8 8h5M8 10h4",
  moon: "M13 9.5A5.5 5.5 0 0 1 6.5 3 5.5 5.5 0 1 0 13 9.5z",
  next: "M6 3.5L10.5 8 6 12.5",
  none: "M4 8h8",
  notcold: "M8 3.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zM8 7.5v1",
  play: "M5 3l7.5 5L5 13z",
  plus: "M3.5 8h9M8 3.5v9",
  previous: "M10 3.5L5.5 8l4.5 4.5",
  shrink: "M13.5 6.5h-4v-4M13.5 2.5l-4 4M2.5 9.5h4v4M2.5 13.5l4-4",
  sliders: "M2.5 5h11M2.5 11h11M6 3v4M10.5 9v4",
  up: "M4 10l4-4 4 4",
  warning: "M8 2.2l6.3 11.3H1.7zM8 6.5v3M8 11.5v.1",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  onClick(): void;
  pressed?: boolean;
  disabled?: boolean;
}

/** A disabled one can still hold the focus, since pressing it may be what disabled it. */
export function IconButton({ icon, label, pressed, disabled, onClick }: IconButtonProps) {
  return (
    <button
      type="button"
      class="quiet square"
      title={label}
      aria-label={label}
      aria-pressed={pressed}
      aria-disabled={disabled}
      onClick={disabled ? undefined : onClick}
    >
      <Icon name={icon} />
    </button>
  );
}
