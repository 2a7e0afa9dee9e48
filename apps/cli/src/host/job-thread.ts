import { threadJobs } from "@crosscheck/server/threads/jobs";
import workerpool from "workerpool";

workerpool.worker(threadJobs(workerpool.workerEmit));
