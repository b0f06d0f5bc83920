import type { Role } from "@rowgate/api";
import {
  BellRing,
  FileCheck,
  GraduationCap,
  History,
  LayoutGrid,
  type LucideIcon,
  Trophy,
  Workflow,
} from "lucide-react";
import { usePathname, useRouter } from "next/navigation";
import { useEffect } from "react";
import { Link } from "../ui/link.tsx";

interface Section {
  label: string;
  Icon: LucideIcon;
  /** Its own path, and then those of the screens below it. */
  paths: string[];
  /** It shows no dataset, and so a learner may use it. */
  forLearners?: true;
}

/** A new screen is a page in `app/` and a line here. */
const SECTIONS: Section[] = [
  { label: "Overview", Icon: LayoutGrid, paths: ["/", "/dataset/"] },
  { label: "Runs", Icon: History, paths: ["/runs/", "/run/"] },
  { label: "Incidents", Icon: BellRing, paths: ["/incidents/", "/incident/"] },
  { label: "Lineage", Icon: Workflow, paths: ["/lineage/"] },
  { label: "Check a file", Icon: FileCheck, paths: ["/check/"], forLearners: true },
  { label: "Exercises", Icon: GraduationCap, paths: ["/exercises/", "/exercise/", "/class/"], forLearners: true },
  { label: "Scores", Icon: Trophy, paths: ["/scores/"], forLearners: true },
];

/** A sidebar's list on a wide screen, and a bar along the bottom of a phone. */
export function Navigation({ role }: { role: Role | undefined }) {
  const [path, router] = [usePathname(), useRouter()];
  // The overview would only refuse a learner.
  useEffect(() => void (role === "learner" && path === "/" && router.replace("/exercises/")), [role, path, router]);
  return (
    <nav
      aria-label="Main"
      className="flex bg-card max-md:fixed max-md:inset-x-0 max-md:bottom-0 max-md:z-30 max-md:overflow-x-auto max-md:border-t md:grow md:flex-col md:gap-0.5"
    >
      {SECTIONS.filter(({ forLearners }) => forLearners || role !== "learner").map(({ label, Icon, paths }) => (
        <Link
          key={label}
          href={paths[0]}
          aria-current={paths.includes(path) ? "page" : undefined}
          className="flex items-center whitespace-nowrap px-1 font-medium text-muted hover:text-ink max-md:h-14 max-md:flex-auto max-md:flex-col max-md:justify-center max-md:text-[0.625rem] max-md:aria-[current]:text-accent md:h-8 md:gap-2.5 md:rounded-lg md:px-2.5 md:aria-[current]:bg-wash md:aria-[current]:text-ink"
        >
          <Icon />
          {label}
        </Link>
      ))}
    </nav>
  );
}
