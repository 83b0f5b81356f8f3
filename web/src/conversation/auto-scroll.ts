import { useEffect, useRef } from "react";

const NEAR_PIXELS = 80;

function scrollToEnd() {
  scrollTo({ top: document.documentElement.scrollHeight });
}

/** Keeps the page's end in view as a reply grows in `ref`, unless the reader has scrolled up. */
export function useAutoScroll() {
  const ref = useRef<HTMLDivElement>(null);
  const isAtEnd = useRef(true);

  useEffect(() => {
    let [isNew, lastTop] = [true, scrollY];
    function onScroll() {
      const below = document.documentElement.scrollHeight - innerHeight - scrollY;
      if (below < NEAR_PIXELS) isAtEnd.current = true;
      else if (scrollY < lastTop) isAtEnd.current = false;
      lastTop = scrollY;
    }
    const observer = new ResizeObserver(() => {
      // Opening a citation also grows the page, and must not move it.
      const isAnswering = ref.current?.querySelector("[aria-busy=true]");
      if (isNew || (isAtEnd.current && isAnswering)) scrollToEnd();
      isNew = false;
    });
    observer.observe(ref.current!);
    addEventListener("scroll", onScroll);
    return () => {
      observer.disconnect();
      removeEventListener("scroll", onScroll);
    };
  }, []);

  return {
    ref,
    toEnd: () => {
      isAtEnd.current = true;
      scrollToEnd();
    },
  };
}
