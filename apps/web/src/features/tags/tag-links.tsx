import { formatTags, type Tags } from "@crosscheck/core/case/tags";
import type { ReactNode } from "react";
import { withQuery } from "@/host/query";
import { Link } from "@/ui/link";

/** Each leads to the list at `path`, under that tag. */
export function TagLinks({ tags, path }: { tags: Tags; path: string }): ReactNode {
  return Object.entries(tags).map(([name, value]) => (
    <Link
      key={name}
      href={withQuery(path, { tag: formatTags({ [name]: value }) })}
      className="link max-w-56 truncate"
    >
      {name}={value}
    </Link>
  ));
}
