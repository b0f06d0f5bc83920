CREATE TABLE `attempts` (
	`number` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`id` text NOT NULL,
	`exercise` text NOT NULL,
	`learner` text NOT NULL,
	`at` integer NOT NULL,
	`kind` text NOT NULL,
	`f1` real,
	`passed` integer DEFAULT false NOT NULL,
	`batches` integer DEFAULT 0 NOT NULL,
	`seed` text,
	`digest` text,
	`submission` text,
	`result` text
);
--> statement-breakpoint
CREATE UNIQUE INDEX `attempts_id_unique` ON `attempts` (`id`);--> statement-breakpoint
CREATE INDEX `attempts_of_learner` ON `attempts` (`learner`,`exercise`);--> statement-breakpoint
CREATE INDEX `attempts_at_exercise` ON `attempts` (`exercise`);--> statement-breakpoint
CREATE TABLE `reveals` (
	`exercise` text NOT NULL,
	`learner` text NOT NULL,
	`at` integer NOT NULL,
	PRIMARY KEY(`exercise`, `learner`)
);
