CREATE TABLE `analyses` (
	`session` text PRIMARY KEY NOT NULL,
	`stamp` text NOT NULL,
	`findings` text NOT NULL,
	`texts` text NOT NULL,
	`numbers` blob NOT NULL
);
--> statement-breakpoint
CREATE INDEX `sessions_id` ON `sessions` (`id`);--> statement-breakpoint
-- Written by hand: these rows are what `analyses` replaces.
DELETE FROM `caches` WHERE `name` IN ('clauses', 'errors', 'reruns', 'explanations');
