import picocolors from "picocolors";

// The library alone would also colour piped output wherever CI is set.
const wanted = process.env.FORCE_COLOR
  ? process.env.FORCE_COLOR !== "0"
  : Boolean(process.stdout.isTTY) && picocolors.isColorSupported;

export const colours: ReturnType<typeof picocolors.createColors> = picocolors.createColors(wanted);

const marks = {
  passed: ["✓", colours.green],
  failed: ["✗", colours.red],
  warning: ["!", colours.yellow],
  inconclusive: ["?", colours.yellow],
  unchecked: ["○", colours.cyan],
  cancelled: ["-", colours.dim],
  noted: ["·", colours.dim],
} as const;

export type Status = keyof typeof marks;

/** A status as a sign and a word, so that colour is never all that tells it. */
export function statusLabel(status: Status, width = 0): string {
  const [sign, paint] = marks[status];
  return paint(`${sign} ${status.padEnd(width)}`);
}

export function paintAs(status: Status, text: string): string {
  return marks[status][1](text);
}
