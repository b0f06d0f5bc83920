export const SIGNALS = ["volume", "null_rate", "distribution", "schema", "freshness"] as const;
export type Signal = (typeof SIGNALS)[number];

/** `show` lists a finding and leaves the run's status alone. */
export const MONITOR_ACTIONS = ["off", "show", "warn", "block"] as const;
export const SENSITIVITIES = ["low", "normal", "high"] as const;
export const DAYS_OF_WEEK = ["sun", "mon", "tue", "wed", "thu", "fri", "sat"] as const;

export interface Monitor {
  action: (typeof MONITOR_ACTIONS)[number];
  sensitivity: (typeof SENSITIVITIES)[number];
  /** The columns that it leaves alone. */
  ignore: readonly string[];
}

export type Sla =
  | { everySeconds: number }
  | {
      /** Minutes after midnight in `timeZone`. */
      readyBy: number;
      timeZone: string;
      days: readonly (typeof DAYS_OF_WEEK)[number][];
    };

/** A loaded contract is one of these, and `{}` is the defaults. */
export interface MonitorSettings {
  monitors?: Partial<Record<Signal, Partial<Monitor>>>;
  sla?: Sla;
}

export function monitorOf({ monitors }: MonitorSettings, signal: Signal): Monitor {
  const { action = "show", sensitivity = "normal", ignore = [] } = monitors?.[signal] ?? {};
  return { action, sensitivity, ignore };
}

/** What each of a monitor's margins is multiplied by. */
export function leeway({ sensitivity }: Monitor): number {
  return { low: 1.5, normal: 1, high: 0.7 }[sensitivity];
}
