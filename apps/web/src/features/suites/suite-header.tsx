"use client";

import type { SuiteHead } from "@crosscheck/server/suites/find-suite";
import type { Project } from "@crosscheck/server/team/projects";
import { Download, Play } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { api, send } from "@/host/api";
import { withQuery } from "@/host/query";
import { useAction } from "@/host/use-action";
import { ButtonLink, buttonClass } from "@/ui/button";
import { Link } from "@/ui/link";
import { Notice } from "@/ui/notice";
import { PageHeader } from "@/ui/page";
import { Tag } from "@/ui/status";
import { NameDialog } from "./name-dialog";
import { SuiteMenu } from "./suite-menu";

interface SuiteHeaderProps {
  head: SuiteHead;
  isMember: boolean;
  /** The default one comes first. */
  projects: Project[];
}

export function SuiteHeader({ head, isMember, projects }: SuiteHeaderProps): ReactNode {
  const router = useRouter();
  const { busy, error, perform } = useAction();
  const [renaming, setRenaming] = useState(false);
  const { id, name, version, latest, archived } = head;
  const [route, param, page] = [api.internal.suites[":id"], { id }, `/suites/${id}`];
  const earlier = version === latest ? undefined : String(version);
  const archive = (): void =>
    perform(() => send(route.archived.$put({ param, json: { archived: !archived } })), router.refresh);
  const home = projects.find((project) => project.id === head.projectId) ?? projects[0];
  const move = (project: string): void =>
    perform(() => send(route.project.$put({ param, json: { project } })), router.refresh);
  const restore = (): void =>
    perform(
      () => send(route.restore.$post({ param, json: { base: latest, version } })),
      () => router.push(page),
    );

  return (
    <div className="space-y-3">
      <PageHeader
        parent={{ href: "/suites", label: "Suites" }}
        title={name}
        tabs={
          <div className="flex flex-wrap gap-2">
            <Tag>version {version}</Tag>
            {projects.length > 1 && <Tag>{home?.name}</Tag>}
          </div>
        }
        aside={
          <>
            <a
              href={api.v1.suites[":id"].export.$path({ param, query: { version: String(version) } })}
              download
              className={buttonClass()}
            >
              <Download /> Export
            </a>
            {isMember && !archived && head.caseCount > 0 && (
              <ButtonLink href={withQuery("/batches/new", { suite: id, version: earlier })} variant="primary">
                <Play /> Run
              </ButtonLink>
            )}
            {isMember && !archived && (
              <SuiteMenu
                destinations={projects.filter((project) => project !== home)}
                onRename={() => setRenaming(true)}
                onMove={move}
                onArchive={archive}
              />
            )}
          </>
        }
      />
      {head.description && (
        <p className="max-w-3xl text-sm whitespace-pre-line text-muted">{head.description}</p>
      )}
      <Notice>{error}</Notice>
      {archived && (
        <Notice tone="info">
          This suite is archived, so it takes no changes. Its versions and batches are kept.{" "}
          {isMember && (
            <button type="button" className="link" aria-busy={busy} onClick={archive}>
              Bring it back
            </button>
          )}
        </Notice>
      )}
      {earlier && (
        <Notice tone="info">
          This is version {version} of {latest}.{" "}
          <Link href={page} className="link mr-2">
            Go to the latest
          </Link>
          {isMember && !archived && (
            <button type="button" className="link" aria-busy={busy} onClick={restore}>
              Restore it as version {latest + 1}
            </button>
          )}
        </Notice>
      )}
      {renaming && (
        <NameDialog
          title="Rename the suite"
          text="A file that is saved or run under the old name will start a new suite, so rename it there too."
          initial={{ name }}
          send={(json) => send(route.name.$put({ param, json }))}
          after={() => setRenaming(false)}
          onClose={() => setRenaming(false)}
        >
          Rename
        </NameDialog>
      )}
    </div>
  );
}
