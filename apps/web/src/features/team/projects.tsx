"use client";

import type { Project } from "@crosscheck/server/team/projects";
import { type ReactNode, useState } from "react";
import { api, send } from "@/host/api";
import { useForm } from "@/host/use-form";
import { Button } from "@/ui/button";
import { Card } from "@/ui/card";
import { InputField } from "@/ui/field";
import { Form, FormError, Submit } from "@/ui/form";
import { Link } from "@/ui/link";
import { Tag } from "@/ui/status";

export function Projects({ projects, editable }: { projects: Project[]; editable: boolean }): ReactNode {
  const [renaming, setRenaming] = useState<Project | null>(null);
  const form = useForm({
    initial: { name: renaming?.name ?? "" },
    send: (json) =>
      renaming
        ? send(api.internal.projects[":id"].$put({ param: { id: renaming.id }, json }))
        : send(api.internal.projects.$post({ json })),
    after: () => setRenaming(null),
  });
  const edit = (project: Project | null): void => {
    setRenaming(project);
    form.discard();
  };
  return (
    <Card title="Projects" aside="They group runs, reviews and costs. Everyone sees all of them.">
      <ul className="divide-y text-sm">
        {projects.map((project, index) => (
          <li key={project.id} className="flex min-h-12 items-center gap-3 px-4 py-2">
            <Link href={`/runs?project=${project.id}`} className="min-w-0 font-medium hover:underline">
              {project.name}
            </Link>
            {index === 0 && <Tag>takes runs that name none</Tag>}
            {editable && (
              <Button
                variant="quiet"
                className="ml-auto"
                aria-label={`Rename ${project.name}`}
                onClick={() => edit(project)}
              >
                Rename
              </Button>
            )}
          </li>
        ))}
      </ul>
      {editable && (
        <Form form={form} className="space-y-3 border-t p-4">
          <div className="flex items-end gap-2">
            <InputField
              label={renaming ? `New name of ${renaming.name}` : "Name of a new project"}
              className="max-w-xs flex-1"
              required
              maxLength={60}
              {...form.field("name")}
            />
            <Submit form={form} variant="plain">
              {renaming ? "Save name" : "Add project"}
            </Submit>
            {renaming && (
              <Button variant="quiet" onClick={() => edit(null)}>
                Cancel
              </Button>
            )}
          </div>
          <FormError form={form} />
        </Form>
      )}
    </Card>
  );
}
