import type { Format } from "ajv";
import { z } from "zod";
import { wordSet } from "../../text/word-list";

const longestValue = 10_000;

const date = z.iso.date();
const dateTime = z.iso.datetime({ offset: true });
const checked: Record<string, z.ZodType> = {
  email: z.email(),
  uri: z.url(),
  url: z.url(),
  "uri-reference": z.string().regex(/^[^\s<>"\\]*$/),
  uuid: z.guid(),
  uuid4: z.uuidv4(),
  date,
  "date-time": dateTime,
  time: z
    .string()
    .refine((time) => ["", "Z"].some((zone) => dateTime.safeParse(`2000-01-01T${time}${zone}`).success)),
  duration: z.iso.duration(),
  hostname: z.hostname(),
  ipv4: z.ipv4(),
  ipv6: z.ipv6(),
  byte: z.base64(),
};

/** These say how a value is stored or shown, and any value has them. */
const hints = wordSet("int32 int64 uint32 uint64 float double decimal binary password path enum");

export const formats: Record<string, Format> = Object.fromEntries([
  ...Object.entries(checked).map(([name, format]): [string, Format] => [
    name,
    (text: string) => (text.length < longestValue || name === "byte") && format.safeParse(text).success,
  ]),
  ...Array.from(hints, (name): [string, Format] => [name, true]),
]);
