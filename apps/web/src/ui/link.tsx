"use client";

import NextLink from "next/link";
import type { ComponentProps } from "react";
import { useReachable } from "../api/query-client.ts";

/** During an outage it stays put: following it would swap the dashboard for the browser's error page. */
export function Link(props: ComponentProps<typeof NextLink>) {
  const isReachable = useReachable();
  return <NextLink prefetch={false} onNavigate={(event) => isReachable || event.preventDefault()} {...props} />;
}
