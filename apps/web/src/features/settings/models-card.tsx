import { formatPrice } from "@crosscheck/core/ledger/format-price";
import { formatNumber } from "@crosscheck/core/text/format";
import type { ModelChoice, ModelList } from "@crosscheck/server/models/list-models";
import type { ReactNode } from "react";
import { SetPrice } from "@/features/costs/set-price";
import { type Query, withQuery } from "@/host/query";
import { ButtonLink } from "@/ui/button";
import { Card, CardNote } from "@/ui/card";
import { FilterSelect } from "@/ui/filter-select";
import { formatBytes } from "@/ui/format";
import { Link } from "@/ui/link";
import { ModelName } from "@/ui/model-name";
import { SearchBox } from "@/ui/search-box";
import { modelFacts } from "./model-facts";

import { PullModel } from "./pull-model";

const pageSize = 15;

/** The team's own machines first, since one hosted endpoint may list hundreds. */
function matching(models: ModelChoice[], { q = "", endpoint }: Query): ModelChoice[] {
  const words = q.toLowerCase().split(/\s+/);
  return models
    .filter(
      ({ id }) =>
        (!endpoint || id.startsWith(`${endpoint}/`)) &&
        words.every((word) => id.toLowerCase().includes(word)),
    )
    .sort((a, b) => Number(b.local ?? false) - Number(a.local ?? false));
}

export function ModelsCard({
  list,
  query,
  isAdmin,
}: {
  list: ModelList;
  query: Query;
  isAdmin: boolean;
}): ReactNode {
  const { providers, models } = list;
  const found = matching(models, query);
  const pages = Math.max(1, Math.ceil(found.length / pageSize));
  const page = Math.min(Math.max(1, Math.trunc(Number(query.page)) || 1), pages);
  const first = (page - 1) * pageSize;
  const shown = found.slice(first, first + pageSize);
  const hosts = providers
    .filter(({ kind, reachable }) => kind === "ollama" && reachable)
    .map(({ provider }) => provider);
  const filters = { q: query.q, endpoint: query.endpoint };
  const filtered = Boolean(query.q || query.endpoint);
  const turnTo = (to: number, label: string): ReactNode => (
    <ButtonLink href={withQuery("/settings", { ...query, page: String(to) })} scroll={false}>
      {label}
    </ButtonLink>
  );
  return (
    <Card title="Models" aside="Prices are dollars per million tokens, and apply to later runs">
      {(models.length > pageSize || filtered) && (
        <search className="flex flex-wrap gap-2 border-b px-4 py-2.5">
          <SearchBox label="Search models" query={filters} />
          <FilterSelect
            label="Endpoint"
            name="endpoint"
            all="All endpoints"
            options={providers.map(({ provider }) => ({ id: provider, name: provider }))}
            query={filters}
            inPlace
          />
        </search>
      )}
      {models.length === 0 && <NoModels canPull={hosts.length > 0} isAdmin={isAdmin} />}
      {models.length > 0 && found.length === 0 && (
        <CardNote>
          No model matches.{" "}
          <Link href="/settings" scroll={false} className="link">
            Show all {formatNumber(models.length)}
          </Link>
        </CardNote>
      )}
      <ul className="divide-y">
        {shown.map((model) => (
          <ModelRow key={model.id} model={model} editable={isAdmin} />
        ))}
      </ul>
      {pages > 1 && (
        <nav aria-label="Pages of models" className="flex items-center gap-2 border-t px-4 py-2.5 text-sm">
          <span className="mr-auto text-muted tabular-nums">
            {formatNumber(first + 1)} to {formatNumber(first + shown.length)} of {formatNumber(found.length)}
          </span>
          {page > 1 && turnTo(page - 1, "Previous")}
          {page < pages && turnTo(page + 1, "Next")}
        </nav>
      )}
      {isAdmin && hosts.length > 0 && (
        <PullModel
          hosts={hosts}
          installed={models
            .filter(({ id }) => hosts.some((host) => id.startsWith(`${host}/`)))
            .map(({ id }) => id)}
        />
      )}
    </Card>
  );
}

function NoModels({ canPull, isAdmin }: { canPull: boolean; isAdmin: boolean }): ReactNode {
  if (!isAdmin) return <CardNote>There is no model yet. An admin can add one.</CardNote>;
  return (
    <CardNote>
      {canPull
        ? "No model is installed. Pull one below,"
        : "Models are listed once Ollama answers. You can also"}{" "}
      <Link href="/settings/endpoints" className="link">
        add an endpoint
      </Link>
      , or start the server with <code className="whitespace-nowrap text-ink">--setup-models</code> to have
      two installed.
    </CardNote>
  );
}

function ModelRow({ model, editable }: { model: ModelChoice; editable: boolean }): ReactNode {
  return (
    <li className="flex flex-wrap items-center gap-x-4 gap-y-1 px-4 py-2.5 text-sm">
      <div className="min-w-32 flex-1 max-sm:basis-full">
        <ModelName id={model.id} />
        <p className="text-xs text-muted">
          {modelFacts(model)}
          {model.sizeBytes !== null && `, ${formatBytes(model.sizeBytes)}`}
        </p>
      </div>
      <span className={`max-sm:flex-1 ${model.price ? "tabular-nums" : "text-muted"}`}>
        {formatPrice(model.price)}
      </span>
      {editable && <SetPrice model={model.id} price={model.price} />}
    </li>
  );
}
