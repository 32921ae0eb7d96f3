import type { RefObject } from "preact";
import { useEffect, useState } from "preact/hooks";

/** Whether any of an element is on the screen. */
export function useInSight(element: RefObject<Element | null>): boolean {
  const [inSight, setInSight] = useState(true);
  useEffect(() => {
    const observer = new IntersectionObserver((changes) => setInSight(changes.at(-1)?.isIntersecting ?? true));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return inSight;
}
