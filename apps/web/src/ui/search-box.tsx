"use client";

import { usePathname, useRouter } from "next/navigation";
import { type ReactNode, useEffect, useRef } from "react";
import { type Query, withQuery } from "@/host/query";

const typingPauseMilliseconds = 250;

/** Keeps what is typed in the address, as `q`. */
export function SearchBox({
  label,
  placeholder = label,
  query,
}: {
  label: string;
  placeholder?: string;
  query: Query;
}): ReactNode {
  const [router, path] = [useRouter(), usePathname()];
  const box = useRef<HTMLInputElement>(null);
  const pause = useRef<ReturnType<typeof setTimeout>>(undefined);
  /** What has been typed and is not in the address yet. */
  const typed = useRef<string | null>(null);
  const search = (): void => {
    clearTimeout(pause.current);
    pause.current = undefined;
    if (typed.current === (query.q ?? "")) typed.current = null;
    if (typed.current !== null)
      router.replace(withQuery(path, { ...query, cursor: undefined, q: typed.current }), { scroll: false });
  };
  // A search that went out after a click on a filter would undo it. So it goes first, and again on top of the filter.
  const hurry = (): void => {
    if (pause.current) search();
  };
  const latest = useRef({ search, hurry });
  const address = JSON.stringify(query);
  useEffect(() => {
    latest.current = { search, hurry };
  });
  useEffect(() => {
    if (!pause.current) latest.current.search();
    const isTyping = typed.current !== null || document.activeElement === box.current;
    if (box.current && !isTyping) box.current.value = JSON.parse(address).q ?? "";
  }, [address]);
  useEffect(() => {
    const onPress = (): void => latest.current.hurry();
    document.addEventListener("pointerdown", onPress);
    return () => {
      document.removeEventListener("pointerdown", onPress);
      clearTimeout(pause.current);
    };
  }, []);
  return (
    <input
      ref={box}
      type="search"
      aria-label={label}
      placeholder={placeholder}
      maxLength={200}
      defaultValue={query.q}
      className="control min-w-52 flex-1 text-sm"
      onChange={({ target }) => {
        clearTimeout(pause.current);
        typed.current = target.value;
        pause.current = setTimeout(() => latest.current.search(), typingPauseMilliseconds);
      }}
      onBlur={hurry}
    />
  );
}
