import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Providers } from "../shell/providers.tsx";
import { Shell } from "../shell/shell.tsx";
import "./styles.css";

export const metadata: Metadata = { description: "Runs, incidents and lineage of your datasets" };

export default function Layout({ children }: { children: ReactNode }) {
  return (
    // The theme is set on this element before React starts.
    <html lang="en" suppressHydrationWarning>
      <head>
        <link rel="icon" href="/icon.svg" />
      </head>
      <body>
        <Providers>
          <Shell>{children}</Shell>
        </Providers>
      </body>
    </html>
  );
}
