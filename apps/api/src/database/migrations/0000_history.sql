CREATE TABLE `contracts` (
	`dataset` text NOT NULL,
	`version` integer NOT NULL,
	`saved_at` integer NOT NULL,
	`text` text NOT NULL,
	PRIMARY KEY(`dataset`, `version`)
);
--> statement-breakpoint
CREATE TABLE `datasets` (
	`name` text PRIMARY KEY NOT NULL,
	`owner` text,
	`description` text,
	`contract_version` integer,
	`settings` text NOT NULL,
	`pii` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `incident_runs` (
	`incident` integer NOT NULL,
	`run` integer NOT NULL,
	PRIMARY KEY(`incident`, `run`),
	FOREIGN KEY (`incident`) REFERENCES `incidents`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`run`) REFERENCES `runs`(`seq`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `incidents_by_run` ON `incident_runs` (`run`);--> statement-breakpoint
CREATE TABLE `incidents` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`dataset` text NOT NULL,
	`signal` text NOT NULL,
	`status` text NOT NULL,
	`opened_at` integer NOT NULL,
	`last_seen_at` integer NOT NULL,
	`resolved_at` integer,
	`findings` text NOT NULL,
	`changed_by` text,
	`note` text
);
--> statement-breakpoint
CREATE INDEX `incidents_by_time` ON `incidents` (`opened_at`);--> statement-breakpoint
CREATE INDEX `incidents_by_status` ON `incidents` (`status`,`opened_at`);--> statement-breakpoint
CREATE INDEX `incidents_by_dataset` ON `incidents` (`dataset`,`opened_at`);--> statement-breakpoint
CREATE INDEX `incidents_by_end` ON `incidents` (`dataset`,`resolved_at`);--> statement-breakpoint
CREATE TABLE `lineage` (
	`origin` text PRIMARY KEY NOT NULL,
	`run` text,
	`at` integer NOT NULL,
	`links` text NOT NULL,
	`columns` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `outbox` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`url` text NOT NULL,
	`event` text NOT NULL,
	`body` text NOT NULL,
	`held_until` integer DEFAULT 0 NOT NULL,
	`attempts` integer DEFAULT 0 NOT NULL,
	`error` text
);
--> statement-breakpoint
CREATE UNIQUE INDEX `outbox_once` ON `outbox` (`url`,`event`);--> statement-breakpoint
CREATE TABLE `receivers` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`url` text NOT NULL,
	`format` text NOT NULL,
	`dataset` text,
	`owner` text
);
--> statement-breakpoint
CREATE TABLE `run_details` (
	`run` integer PRIMARY KEY NOT NULL,
	`measurements` text NOT NULL,
	`profile` text,
	`report` text NOT NULL,
	FOREIGN KEY (`run`) REFERENCES `runs`(`seq`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `runs` (
	`seq` integer PRIMARY KEY NOT NULL,
	`id` text NOT NULL,
	`dataset` text NOT NULL,
	`at` integer NOT NULL,
	`recorded_at` integer NOT NULL,
	`duration_ms` integer NOT NULL,
	`status` text NOT NULL,
	`published` integer NOT NULL,
	`repair` integer NOT NULL,
	`counts` integer NOT NULL,
	`source` text NOT NULL,
	`identity` text NOT NULL,
	`superseded_by` text,
	`contract_version` integer,
	`received` integer NOT NULL,
	`clean` integer NOT NULL,
	`quarantined` integer NOT NULL,
	`columns` integer NOT NULL,
	`failed_checks` integer NOT NULL,
	`signals` text NOT NULL,
	`expected` text,
	`schema_changes` text,
	`clean_file` text,
	`error` text
);
--> statement-breakpoint
CREATE UNIQUE INDEX `runs_id_unique` ON `runs` (`id`);--> statement-breakpoint
CREATE INDEX `runs_by_time` ON `runs` (`at`);--> statement-breakpoint
CREATE INDEX `runs_by_status` ON `runs` (`status`,`at`);--> statement-breakpoint
CREATE INDEX `runs_by_dataset` ON `runs` (`dataset`,`at`);--> statement-breakpoint
CREATE INDEX `runs_by_dataset_and_status` ON `runs` (`dataset`,`status`,`at`);--> statement-breakpoint
CREATE INDEX `runs_by_identity` ON `runs` (`dataset`,`identity`);--> statement-breakpoint
CREATE INDEX `uploads` ON `runs` (`dataset`,`at`) WHERE clean_file is not null;--> statement-breakpoint
CREATE INDEX `batches` ON `runs` (`dataset`,`counts`,`at`);--> statement-breakpoint
CREATE INDEX `schema_changes` ON `runs` (`dataset`,`counts`,`at`) WHERE schema_changes is not null;--> statement-breakpoint
CREATE TABLE `settings` (
	`key` text PRIMARY KEY NOT NULL,
	`value` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `tokens` (
	`hash` text PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`role` text NOT NULL,
	`created_at` integer NOT NULL,
	`expires_at` integer,
	`revoked_at` integer
);
