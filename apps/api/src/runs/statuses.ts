export const RUN_STATUSES = ["passed", "warned", "quarantined", "blocked", "failed"] as const;
