"use client";

import type { ModelList } from "@crosscheck/server/models/list-models";
import { Scale } from "lucide-react";
import type { ReactNode } from "react";
import { JudgeFields } from "@/features/judges/judge-fields";
import { type JudgingPicks, useJudging } from "@/features/judges/use-judging";
import { api, send } from "@/host/api";
import type { Query } from "@/host/query";
import { useForm } from "@/host/use-form";
import { Dialog, DialogButton } from "@/ui/dialog";
import { Form, FormError, Submit } from "@/ui/form";

interface RefereeProps {
  query: Query;
  /** Of both sides. The referee must be independent of each. */
  producers: string[];
  modelList: ModelList;
}

export function AskReferee({ again, ...props }: RefereeProps & { again: boolean }): ReactNode {
  return (
    <DialogButton dialog={(close) => <RefereeDialog {...props} onClose={close} />}>
      <Scale /> {again ? "Ask again" : "Ask a referee"}
    </DialogButton>
  );
}

function RefereeDialog({
  query,
  producers,
  modelList: { models },
  onClose,
}: RefereeProps & { onClose(): void }): ReactNode {
  const { candidate = "", producer, baseline = "", baselineProducer, variant, baselineVariant } = query;
  const form = useForm({
    initial: { judging: {} as JudgingPicks },
    send: (): Promise<unknown> =>
      send(
        api.internal.batches[":id"].referee.$post({
          param: { id: candidate },
          json: { producer, baseline, baselineProducer, variant, baselineVariant, ...judging.request },
        }),
      ),
    after: onClose,
  });
  const judging = useJudging(
    models,
    models.filter(({ id }) => producers.includes(id)),
    form.bind("judging"),
  );
  return (
    <Dialog
      title="Ask a referee"
      text="It scores each delivered draft of both sides once, and changes no verdict. Choose a model that judged neither side, since work revised for a judge pleases that judge."
      onClose={onClose}
    >
      <Form form={form} className="space-y-4">
        <JudgeFields judging={judging} label="Referee" none={{ label: "Choose a model" }} />
        <FormError form={form} />
        <Submit form={form} disabled={!judging.request.judge}>
          Score both sides
        </Submit>
      </Form>
    </Dialog>
  );
}
