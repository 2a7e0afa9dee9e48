"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api } from "@/host/api";
import { useForm } from "@/host/use-form";
import { InputField } from "@/ui/field";
import { Form, FormError, Submit } from "@/ui/form";

interface AccountFormProps {
  route: "setup" | "join" | "sign-in";
  submit: string;
  /** From a one-time link. With it, the form makes an account, or with `email` sets that one's password. */
  token?: string;
  email?: string;
  next?: string;
}

export function AccountForm({ route, submit, token, email, next = "/" }: AccountFormProps): ReactNode {
  const router = useRouter();
  const form = useForm({
    initial: { name: "", email: email ?? "", password: "" },
    send: async ({ name, ...account }) => {
      await (route === "sign-in"
        ? api.internal[route].$post({ json: account })
        : api.internal[route].$post({
            json: { ...account, name: email ? undefined : name, token: token ?? "" },
          }));
    },
    after: () => router.replace(next),
    refresh: false,
  });
  const isNew = token !== undefined;
  return (
    <Form form={form} className="space-y-3">
      {isNew && !email && (
        <InputField label="Name" {...form.field("name")} autoComplete="name" placeholder="Optional" />
      )}
      <InputField
        label="Email"
        {...form.field("email")}
        type="email"
        autoComplete="username"
        required
        readOnly={email !== undefined}
      />
      <InputField
        label={email ? "New password" : "Password"}
        hint={isNew && "At least 8 characters."}
        {...form.field("password")}
        type="password"
        autoComplete={isNew ? "new-password" : "current-password"}
        required
      />
      <FormError form={form} />
      <Submit form={form} className="w-full">
        {submit}
      </Submit>
    </Form>
  );
}
