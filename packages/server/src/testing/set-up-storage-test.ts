import { beforeEach } from "vitest";
import { withinOneMonth } from "./within-one-month";

// The hook has no time limit of its own, since it may take as long as the test's.
beforeEach(({ task }) => withinOneMonth(task.timeout), 0);
