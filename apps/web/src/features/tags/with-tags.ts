import { formatTags, parseTagHeader, type Tags } from "@crosscheck/core/case/tags";

/** An address's `tag` parameter. One that cannot be read has none, and its page says why. */
export function tagsIn(filter: string | undefined): Tags {
  try {
    return parseTagHeader(filter);
  } catch {
    return {};
  }
}

/** That parameter, narrowed by more tags. */
export function withTags(filter: string | undefined, more: Tags): string {
  return formatTags({ ...tagsIn(filter), ...more });
}
