"use client";

import { Check, ChevronDown, Search } from "lucide-react";
import { Tabs as RadixTabs, Select, ToggleGroup } from "radix-ui";
import type { ComponentProps, ReactNode } from "react";

type Options = [value: string, label: string][];

interface ChoiceProps {
  label: string;
  options: Options;
  value: string | undefined;
  onChange: (value: string | undefined) => void;
}

/** Radix keeps the empty value for itself. No dataset or rule has a name that starts with a space. */
const NONE = " none";

/** `none` labels the choice of no option. */
export function Picker({ label, none, options, value, onChange }: ChoiceProps & { none: string }) {
  const all: Options = [[NONE, none], ...options];
  return (
    <Select.Root value={value ?? NONE} onValueChange={(chosen) => onChange(chosen === NONE ? undefined : chosen)}>
      <Select.Trigger aria-label={label} className="button max-w-64 justify-between pr-2 font-normal">
        <span className="truncate">{value === undefined ? none : (new Map(options).get(value) ?? value)}</span>
        <ChevronDown className="text-muted" />
      </Select.Trigger>
      <Select.Portal>
        <Select.Content position="popper" sideOffset={4} collisionPadding={8} className="menu max-w-[90vw]">
          <Select.Viewport>
            {all.map(([option, text]) => (
              <Select.Item key={option} value={option} className="menu-item">
                <Select.ItemText>{text}</Select.ItemText>
                <Select.ItemIndicator>
                  <Check />
                </Select.ItemIndicator>
              </Select.Item>
            ))}
          </Select.Viewport>
        </Select.Content>
      </Select.Portal>
    </Select.Root>
  );
}

export function Segments({
  label,
  options,
  value,
  onChange,
}: Omit<ChoiceProps, "options"> & { options: [string, ReactNode][] }) {
  return (
    <ToggleGroup.Root
      type="single"
      aria-label={label}
      value={value}
      onValueChange={(chosen) => chosen && onChange(chosen)}
      className="flex h-8 w-fit rounded-lg border bg-wash p-0.5"
    >
      {options.map(([option, content]) => (
        <ToggleGroup.Item
          key={option}
          value={option}
          className="whitespace-nowrap rounded-md px-2.5 font-medium text-muted text-xs hover:text-ink aria-checked:bg-card aria-checked:text-ink aria-checked:shadow-sm"
        >
          {content}
        </ToggleGroup.Item>
      ))}
    </ToggleGroup.Root>
  );
}

export function SearchField({ label, ...input }: { label: string } & ComponentProps<"input">) {
  return (
    <span className="relative">
      <Search className="pointer-events-none absolute top-2 left-2.5 text-muted" />
      <input type="search" aria-label={label} placeholder={label} className="field w-52 pl-8" {...input} />
    </span>
  );
}

export interface Tab {
  id: string;
  label: string;
  count?: string | number;
  content: ReactNode;
}

/** With no `value` that it knows, it shows the first. */
export function Tabs({ tabs, value, onChange }: { tabs: Tab[]; value?: string; onChange: (id: string) => void }) {
  const shown = tabs.find(({ id }) => id === value) ?? tabs[0];
  return (
    <RadixTabs.Root
      value={shown.id}
      onValueChange={onChange}
      activationMode="manual"
      className="flex min-w-0 flex-col gap-4"
    >
      <RadixTabs.List className="flex gap-5 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)]">
        {tabs.map(({ id, label, count }) => (
          <RadixTabs.Trigger
            key={id}
            value={id}
            className="flex items-center gap-1.5 whitespace-nowrap border-transparent border-b-2 py-2 font-medium text-muted -outline-offset-2 hover:text-ink aria-selected:border-ink aria-selected:text-ink"
          >
            {label}
            {count !== undefined && (
              <span className="rounded-full bg-line/70 px-1.5 text-xs tabular-nums">{count}</span>
            )}
          </RadixTabs.Trigger>
        ))}
      </RadixTabs.List>
      <RadixTabs.Content value={shown.id} className="flex flex-col gap-4">
        {shown.content}
      </RadixTabs.Content>
    </RadixTabs.Root>
  );
}

/** What may be wider or taller than its place. The keyboard can reach it, and so scroll it. */
export function Scroller({ label, className = "", ...rest }: { label: string } & ComponentProps<"section">) {
  return (
    <section
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take the focus
      tabIndex={0}
      className={`relative overflow-auto -outline-offset-2 ${className}`}
      {...rest}
    />
  );
}
