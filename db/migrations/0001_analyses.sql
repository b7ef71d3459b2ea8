CREATE TABLE `analyses` (
	`session` text PRIMARY KEY NOT NULL,
	`stamp` text NOT NULL,
	`findings` text NOT NULL,
	`texts` text NOT NULL,
	`numbers` blob NOT NULL
);
--> statement-breakpoint
CREATE INDEX `sessions_id` ON `sessions` (`id`);