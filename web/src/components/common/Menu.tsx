import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { Icon } from "./Icon";

interface MenuProps {
  label: ComponentChildren;
  /** The accessible name, if the label is only an icon. */
  name?: string;
  class?: string;
  children: ComponentChildren;
}

/** A button with a popover, which closes when one of its MenuItems is chosen. */
export function Menu({ label, name, class: className = "", children }: MenuProps) {
  const id = useId();
  return (
    <>
      <button type="button" class={`quiet ${className}`} popovertarget={id} aria-label={name} title={name}>
        {label}
        <Icon name="down" />
      </button>
      <div id={id} class="popover" popover="auto">
        {children}
      </div>
    </>
  );
}

interface MenuItemProps {
  onChoose(): void;
  disabled?: boolean;
  children: ComponentChildren;
}

export function MenuItem({ onChoose, ...rest }: MenuItemProps) {
  const choose = ({ currentTarget }: { currentTarget: Element }) => {
    currentTarget.closest<HTMLElement>("[popover]")?.hidePopover();
    onChoose();
  };
  return <button type="button" class="menu-item" onClick={choose} {...rest} />;
}
