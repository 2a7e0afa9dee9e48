/** Stands for a `..` that would leave the workspace, so that it stays inside and still names another place. */
const parentFolder = "_up";

/**
 * Maps any path to a relative one inside a workspace, which plays home folder, working folder and root
 * of every drive at once: `~/Desktop/a.md`, `./Desktop/a.md` and `C:\Desktop\a.md` are all `Desktop/a.md`.
 * The result is empty when the path names no file.
 */
export function workspacePath(path: string): string {
  const relative = path
    .trim()
    .replaceAll("\\", "/")
    .replace(/^(?:file:\/\/)?(?:~|\$HOME|\$\{HOME\}|%USERPROFILE%|\/?[a-z]:)?(?=\/)/i, "");
  const parts: string[] = [];
  for (const part of relative.split("/").map((name) => name.trim())) {
    if (part === "" || part === ".") continue;
    if (part !== "..") parts.push(part.normalize("NFC").replace(/[\p{Cc}\p{Cs}:]/gu, "_"));
    else if (parts.length > 0 && parts.at(-1) !== parentFolder) parts.pop();
    else parts.push(parentFolder);
  }
  // A folder that is really named like the home folder must not be read as it when the result is mapped again.
  return parts.join("/").replace(/^(?=(?:~|\$HOME|\$\{HOME\}|%USERPROFILE%)\/)/i, "_");
}
