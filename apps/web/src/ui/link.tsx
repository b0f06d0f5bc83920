import NextLink from "next/link";
import type { ComponentProps } from "react";

/** A screen can have a thousand links, which differ only in their queries. Fetching ahead for each would gain nothing. */
export function Link(props: ComponentProps<typeof NextLink>) {
  return <NextLink prefetch={false} {...props} />;
}
