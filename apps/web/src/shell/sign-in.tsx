import { useMutation, useQueryClient } from "@tanstack/react-query";
import { parseResponse } from "hono/client";
import { LogOut } from "lucide-react";
import { useState } from "react";
import { api, Refusal } from "../api/client.ts";
import { sessionQuery } from "../api/queries.ts";
import { sentenceOf } from "../ui/format.ts";
import { Failure } from "../ui/states.tsx";
import { Message } from "../ui/text.tsx";
import { Logo } from "./logo.tsx";

/** The server keeps the token in a cookie that scripts cannot read. The page forgets it at once. */
export function SignIn({ refusal }: { refusal: Error }) {
  const client = useQueryClient();
  const [token, setToken] = useState("");
  const signIn = useMutation({
    mutationFn: () => parseResponse(api.session.$post({}, { headers: { authorization: `Bearer ${token.trim()}` } })),
    onSuccess(caller) {
      // What another role was shown must not stay.
      client.resetQueries({ predicate: ({ queryKey }) => queryKey[0] !== "session" });
      client.setQueryData(sessionQuery.queryKey, caller);
    },
  });
  return (
    <main className="grid min-h-dvh place-items-center p-4">
      <title>Sign in · Rowgate</title>
      <form
        className="card flex w-full max-w-sm flex-col gap-4 p-6"
        onSubmit={(event) => {
          event.preventDefault();
          signIn.mutate();
        }}
      >
        <Logo />
        <div>
          <h1 className="font-semibold text-xl tracking-tight">Sign in</h1>
          <p className="mt-1 text-muted">
            <Message
              text={sentenceOf({ message: refusal.message, hint: "An admin makes one with `rowgate token create`." })}
            />
          </p>
        </div>
        <label className="flex flex-col gap-1.5 font-medium">
          Token
          <input
            type="password"
            required
            pattern="\s*[!-~]+\s*"
            autoComplete="current-password"
            className="field h-9 font-mono"
            value={token}
            onChange={(event) => setToken(event.target.value)}
          />
        </label>
        {signIn.error && (
          <Failure error={signIn.error instanceof Refusal ? new Error(sentenceOf(signIn.error)) : signIn.error} />
        )}
        <button type="submit" className="button button-primary h-9" disabled={signIn.isPending}>
          Sign in
        </button>
      </form>
    </main>
  );
}

export function SignOut({ name, role }: { name: string; role: string }) {
  const signOut = useMutation({ mutationFn: () => api.session.$delete(), onSuccess: () => location.reload() });
  return (
    <button type="button" title={`Signed in as ${name} (${role})`} onClick={() => signOut.mutate()}>
      <LogOut />
      <span className="truncate max-md:sr-only">Sign out {name}</span>
    </button>
  );
}
