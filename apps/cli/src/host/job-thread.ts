import { workerData } from "node:worker_threads";
import { threadJobs } from "@crosscheck/server/platform/threads/jobs";
import workerpool from "workerpool";
import { loadVerifiers } from "../own-verifiers/load-verifiers";

workerpool.worker(threadJobs(await loadVerifiers(workerData), workerpool.workerEmit));
