export interface Alternative<Value> {
  value: Value;
  label: string;
  badge?: string;
  disabled?: boolean;
  title?: string;
}

interface ChoiceProps<Value> {
  label: string;
  look: "tabs" | "segments";
  alternatives: Alternative<Value>[];
  chosen: Value;
  onChoose(value: Value): void;
}

/** A row of buttons of which one is pressed. */
export function Choice<Value extends string>({
  label,
  look,
  alternatives,
  chosen,
  onChoose,
}: ChoiceProps<Value>) {
  return (
    <fieldset class={look} aria-label={label}>
      {alternatives.map(({ value, label, badge, ...rest }) => (
        <button
          type="button"
          key={value}
          aria-pressed={value === chosen}
          onClick={() => onChoose(value)}
          {...rest}
        >
          {label}
          {badge && <span class="badge"> {badge}</span>}
        </button>
      ))}
    </fieldset>
  );
}
