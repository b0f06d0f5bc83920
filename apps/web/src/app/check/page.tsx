"use client";

import dynamic from "next/dynamic";
import { Loading } from "../../ui/states.tsx";

// Exported as HTML, it would invite a file before anything listens for one.
export default dynamic(async () => (await import("../../check/check.tsx")).CheckScreen, {
  ssr: false,
  loading: Loading,
});
