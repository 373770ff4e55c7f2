import { count } from "../../format";

/** The last item of a list that is cut short. */
export function More({ shown, all, onOpen }: { shown: number; all: number; onOpen?(): void }) {
  if (all <= shown) return null;
  const words = `and ${count(all - shown)} more`;
  return (
    <li class="muted">
      {onOpen ? (
        <button type="button" class="link" onClick={onOpen}>
          {words}
        </button>
      ) : (
        words
      )}
    </li>
  );
}
