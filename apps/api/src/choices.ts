// The words that flags offer. Every command loads this file, so it imports nothing.

export const RUN_STATUSES = ["passed", "warned", "quarantined", "blocked", "failed"] as const;
export const INCIDENT_STATUSES = ["open", "acknowledged", "resolved", "expected"] as const;
export const ALERT_FORMATS = ["webhook", "slack"] as const;
/** Each may do all that the ones after it may. */
export const ROLES = ["admin", "writer", "viewer", "learner"] as const;

export const USUAL_PORT = 4280;
export const USUAL_UPLOAD_LIMITS = { bytes: 2 ** 31, queue: 16, seconds: 10, memory: 2 ** 32 };
