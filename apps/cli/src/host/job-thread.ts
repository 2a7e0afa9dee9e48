import { builtInVerifiers } from "@crosscheck/core/verifiers/built-in-verifiers";
import { threadJobs } from "@crosscheck/server/platform/threads/jobs";
import workerpool from "workerpool";

workerpool.worker(threadJobs(builtInVerifiers, workerpool.workerEmit));
