/** The check behind `--command`. Only the command line can make it, but claims and rubrics refer to it anywhere. */
export const commandId = "command";
