// The process that checks one upload and records its run.

process.once("message", () => process.disconnect());
