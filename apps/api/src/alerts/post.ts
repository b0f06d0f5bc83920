const LONGEST_WAIT_MS = 5000;

export interface PostFailure {
  error: string;
  /** The receiver is up and does not want this message, so trying again soon is no use. */
  refused: boolean;
}

/** Follows no redirect: a message goes to the URL that was given, or nowhere. */
export async function post(
  url: string,
  body: object,
  headers: Record<string, string>,
): Promise<PostFailure | undefined> {
  try {
    const {
      ok,
      status,
      body: answer,
    } = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json", "user-agent": "rowgate", ...headers },
      body: JSON.stringify(body),
      redirect: "manual",
      signal: AbortSignal.timeout(LONGEST_WAIT_MS),
    });
    await answer?.cancel();
    return ok ? undefined : { error: `it answered ${status}`, refused: [400, 413, 422].includes(status) };
  } catch (error) {
    return { error: whyUnreachable(error), refused: false };
  }
}

/** `fetch` says only "fetch failed", and keeps the reason in the cause. */
export function whyUnreachable(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (error.name === "TimeoutError") return "it did not answer in time";
  const cause = error.cause instanceof AggregateError ? error.cause.errors[0] : error.cause;
  return cause instanceof Error ? cause.message : error.message;
}
