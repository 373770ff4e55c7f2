import { count } from "../../format";

interface MoreProps {
  shown: number;
  all: number;
  onOpen?(): void;
  class?: string;
}

/** The last item of a list that is cut short. */
export function More({ shown, all, onOpen, class: className = "muted" }: MoreProps) {
  if (all <= shown) return null;
  const left = count(all - shown);
  return (
    <li class={className}>
      {onOpen ? (
        <button type="button" class="link" onClick={onOpen}>
          Show more ({left} left)
        </button>
      ) : (
        `and ${left} more`
      )}
    </li>
  );
}
