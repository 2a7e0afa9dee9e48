/** One thing that was looked at. A message that tells of a fault also says what to do. */
export interface Checkup {
  name: string;
  status: "passed" | "warning" | "failed";
  message: string;
}
