import type { Report } from "@rowgate/core";
import { grouped } from "@rowgate/core/wording";
import clsx from "clsx";
import { useEffect, useRef } from "react";
import { Tabs } from "../ui/controls.tsx";
import { Checks } from "./checks.tsx";
import { Profile } from "./profile.tsx";
import { Quarantine, type QuarantineSource } from "./quarantine.tsx";

export type View = { tab?: string; rule?: string };

interface Props {
  report: Report;
  previous?: Report;
  quarantine: QuarantineSource;
  view: View;
  onView: (view: View) => void;
}

/** The depths of a report, whether it was recorded or made in this browser. */
export function ReportTabs({ report, previous, quarantine, view, onView }: Props) {
  const top = useRef<HTMLDivElement>(null);
  const isAskedFor = useRef(false);
  const showRows = (rule?: string) => {
    isAskedFor.current = true;
    onView({ tab: "quarantine", rule });
  };
  useEffect(() => {
    if (isAskedFor.current && view.tab === "quarantine") top.current?.scrollIntoView();
    isAskedFor.current = false;
  }, [view.tab]);
  return (
    // The rows' room is there before they load, so that the page can scroll to them.
    <div ref={top} className={clsx("scroll-mt-4", view.tab === "quarantine" && "min-h-[calc(100dvh-3rem)]")}>
      <Tabs
        value={view.tab}
        onChange={(tab) => onView({ ...view, tab })}
        tabs={[
          {
            id: "checks",
            label: "Checks",
            count: grouped(report.checks.length),
            content: <Checks checks={report.checks} onRows={showRows} />,
          },
          {
            id: "quarantine",
            label: "Quarantine",
            count: grouped(report.rows.quarantined),
            content: (
              <Quarantine
                report={report}
                source={quarantine}
                rule={view.rule}
                onRule={(rule) => onView({ ...view, rule })}
              />
            ),
          },
          {
            id: "profile",
            label: "Profile",
            count: grouped(report.columns.length),
            content: <Profile report={report} previous={previous} />,
          },
        ]}
      />
    </div>
  );
}
