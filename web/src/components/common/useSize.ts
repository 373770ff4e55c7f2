import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";

/** Reports an element's size at first and whenever it changes. The first callback is kept. */
export function useSize(element: RefObject<Element | null>, report: (width: number, height: number) => void) {
  useLayoutEffect(() => {
    const observed = element.current as Element;
    const measure = () => report(observed.clientWidth, observed.clientHeight);
    const observer = new ResizeObserver(measure);
    observer.observe(observed);
    measure();
    return () => observer.disconnect();
  }, []);
}
