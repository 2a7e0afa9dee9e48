"use client";

import { starterModels } from "@crosscheck/providers/setup/starter-models";
import type { PullUpdate } from "@crosscheck/server/models/pull-model";
import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { api, eventsOf } from "@/host/api";
import { useForm } from "@/host/use-form";
import { Button } from "@/ui/button";
import { InputField, SelectField } from "@/ui/field";
import { Form } from "@/ui/form";
import { Meter } from "@/ui/meter";
import { Notice } from "@/ui/notice";

const starting: PullUpdate = { type: "progress", status: "starting", completed: null, total: null };

/** `hosts` are the names of the Ollama endpoints that answer. */
export function PullModel({ hosts, installed }: { hosts: string[]; installed: string[] }): ReactNode {
  const router = useRouter();
  const form = useForm({
    initial: { name: "", host: "" },
    // Not awaited: a pull takes minutes, and React would hold back every navigation until it ended.
    send: async ({ name }): Promise<void> => void (pulling || pull(name.trim())),
    refresh: false,
    stays: true,
  });
  const host = hosts.includes(form.values.host) ? form.values.host : hosts[0];
  const onHost = (typed: string): string =>
    `${host}/${typed.replace(new RegExp(`^(?:ollama|${host})/`), "")}`;
  const [update, setUpdate] = useState<PullUpdate | null>(null);
  const stop = useRef<AbortController>(null);
  useEffect(() => () => stop.current?.abort(), []);

  async function pull(typed: string): Promise<void> {
    const abort = new AbortController();
    stop.current = abort;
    const body = { model: onHost(typed) };
    let last = starting;
    setUpdate(last);
    try {
      for await (last of eventsOf(
        api.internal.models.pull.$post({ json: body }, { init: { signal: abort.signal } }),
      ))
        setUpdate(last);
      if (last.type === "progress")
        throw new Error("The connection broke off. Pull again to carry on from where it stopped.");
      router.refresh();
    } catch (error) {
      setUpdate(abort.signal.aborted ? null : { type: "failed", message: (error as Error).message });
    }
  }

  const pulling = update?.type === "progress";
  const starters = Object.entries(starterModels).filter(([, { id }]) => !installed.includes(onHost(id)));
  return (
    <Form form={form} className="space-y-3 border-t p-4 text-sm">
      <div className="flex flex-wrap items-end gap-2">
        <InputField
          label="Pull a model"
          className="max-w-xs flex-1 basis-40"
          required
          placeholder="qwen3:8b"
          {...form.field("name")}
        />
        {hosts.some((one) => one !== "ollama") && (
          <SelectField label="To" {...form.field("host")} value={host}>
            {hosts.map((one) => (
              <option key={one}>{one}</option>
            ))}
          </SelectField>
        )}
        <Button type="submit" busy={pulling}>
          Pull
        </Button>
        {pulling && (
          <Button variant="quiet" onClick={() => stop.current?.abort()}>
            Stop
          </Button>
        )}
      </div>
      {pulling && (
        <div role="status" className="max-w-md space-y-1.5">
          <p className="flex justify-between gap-4 text-muted tabular-nums">
            <span className="truncate first-letter:uppercase">{update.status}</span>
            {update.total ? (
              <span className="shrink-0">
                {Math.round((update.completed ?? 0) / 1e6)} of {Math.round(update.total / 1e6)} MB
              </span>
            ) : null}
          </p>
          <Meter share={update.total ? (update.completed ?? 0) / update.total : 0} />
          <p className="text-xs text-muted">
            Keep this page open. A pull that is stopped carries on where it was.
          </p>
        </div>
      )}
      {update?.type === "failed" && <Notice>{update.message}</Notice>}
      {update?.type === "done" && <Notice tone="info">The model is installed.</Notice>}
      {starters.map(([role, { id, size, why }]) => (
        <p key={id} className="text-xs text-muted">
          A good {role} for a laptop:{" "}
          <button type="button" className="link font-mono" onClick={() => form.change({ name: id })}>
            {id}
          </button>{" "}
          ({size}). {why}
        </p>
      ))}
    </Form>
  );
}
