"use client";

import { formatTags } from "@crosscheck/core/case/tags";
import type { TagList } from "@crosscheck/server/ledger/list-tags";
import { X } from "lucide-react";
import { usePathname, useRouter } from "next/navigation";
import { type ReactNode, useId } from "react";
import { type Query, withQuery } from "@/host/query";
import { ButtonLink } from "@/ui/button";
import { FilterSelect } from "@/ui/filter-select";
import { readTyped } from "./tags-input";
import { tagsIn, withTags } from "./with-tags";

interface TagFilterProps {
  known: TagList["items"];
  query: Query;
  /** Also offers to divide the page's figures by a tag. */
  groups?: boolean;
}

/** Shows nothing until tags are in use. */
export function TagFilter({ known, query, groups }: TagFilterProps): ReactNode {
  const [router, path, list] = [useRouter(), usePathname(), useId()];
  if (known.length === 0 && !query.tag && !query.groupBy) return null;
  const linkTo = (tag: string): string => withQuery(path, { ...query, cursor: undefined, tag });
  const chosen = Object.entries(tagsIn(query.tag));
  const offered = known.flatMap(({ name, values }) =>
    values.length > 0 ? values.map((value) => formatTags({ [name]: value })) : `${name}=`,
  );
  const add = (input: HTMLInputElement): void => {
    const tags = readTyped(input.value);
    input.setCustomValidity(typeof tags === "string" ? tags : "");
    if (typeof tags === "string") return void input.reportValidity();
    input.value = "";
    router.push(linkTo(withTags(query.tag, tags)), { scroll: false });
  };
  return (
    <>
      <input
        aria-label="Filter by tag"
        placeholder="Tag, as name=value"
        list={list}
        enterKeyHint="search"
        className="control w-44 text-sm"
        onKeyDown={({ key, currentTarget }) => key === "Enter" && add(currentTarget)}
        onChange={({ target, nativeEvent }) => {
          target.setCustomValidity("");
          // A pick from the list is whole, while typed text may go on to a longer value.
          const isPicked =
            ((nativeEvent as InputEvent).inputType ?? "insertReplacementText") === "insertReplacementText";
          if (isPicked && !target.value.endsWith("=")) add(target);
        }}
      />
      <datalist id={list}>
        {offered.map((tag) => (
          <option key={tag} value={tag} />
        ))}
      </datalist>
      {chosen.map(([name, value]) => (
        <ButtonLink
          key={name}
          href={linkTo(formatTags(Object.fromEntries(chosen.filter(([other]) => other !== name))))}
          title="Remove this filter"
        >
          <span className="max-w-56 truncate">
            {name}={value}
          </span>{" "}
          <X />
        </ButtonLink>
      ))}
      {groups && (
        <FilterSelect
          label="Group by tag"
          name="groupBy"
          all="Group by tag"
          options={known.map(({ name }) => ({ id: name, name: `By ${name}` }))}
          query={query}
          inPlace
        />
      )}
    </>
  );
}
