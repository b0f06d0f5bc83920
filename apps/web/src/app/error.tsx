"use client";

import { Screen } from "../ui/screen.tsx";
import { Failure } from "../ui/states.tsx";

export default function Crashed({ error, reset }: { error: Error; reset: () => void }) {
  return (
    <Screen title="This screen could not be shown">
      <Failure error={error} retry={reset} />
    </Screen>
  );
}
