import { threadJobs } from "@crosscheck/server/platform/threads/jobs";
import workerpool from "workerpool";

workerpool.worker(threadJobs(workerpool.workerEmit));
