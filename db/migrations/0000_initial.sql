CREATE TABLE `caches` (
	`name` text NOT NULL,
	`key` text NOT NULL,
	`value` text NOT NULL,
	PRIMARY KEY(`name`, `key`)
);
--> statement-breakpoint
CREATE TABLE `proposals` (
	`id` text PRIMARY KEY NOT NULL,
	`file` text NOT NULL,
	`summary` text NOT NULL,
	`evidence` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `record_files` (
	`path` text PRIMARY KEY NOT NULL,
	`stamp` text NOT NULL,
	`problems` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `signals` (
	`id` text PRIMARY KEY NOT NULL,
	`at` integer NOT NULL,
	`kind` text NOT NULL,
	`session` text NOT NULL,
	`harness` text NOT NULL,
	`source` text NOT NULL,
	`pattern` text NOT NULL,
	`owner` text NOT NULL,
	`project` text
);
--> statement-breakpoint
CREATE INDEX `signals_at` ON `signals` (`at`);--> statement-breakpoint
CREATE TABLE `checkouts` (
	`path` text PRIMARY KEY NOT NULL,
	`project` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `events` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`id` text NOT NULL,
	`harness` text NOT NULL,
	`session` text NOT NULL,
	`at` integer NOT NULL,
	`type` text NOT NULL,
	`subject` text NOT NULL,
	`failed` integer,
	`detail` text,
	`by` text,
	`source` integer DEFAULT 0 NOT NULL,
	`standing` text
);
--> statement-breakpoint
CREATE UNIQUE INDEX `events_id_unique` ON `events` (`id`);--> statement-breakpoint
CREATE INDEX `events_session` ON `events` (`session`,`at`);--> statement-breakpoint
CREATE TABLE `prompts` (
	`seq` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`id` text NOT NULL,
	`harness` text NOT NULL,
	`session` text NOT NULL,
	`at` integer NOT NULL,
	`text` text NOT NULL,
	`form` text NOT NULL,
	`source` integer DEFAULT 0 NOT NULL,
	`standing` text
);
--> statement-breakpoint
CREATE UNIQUE INDEX `prompts_id_unique` ON `prompts` (`id`);--> statement-breakpoint
CREATE INDEX `prompts_session` ON `prompts` (`session`,`at`);--> statement-breakpoint
CREATE INDEX `prompts_at` ON `prompts` (`at`);--> statement-breakpoint
CREATE INDEX `prompts_recovered` ON `prompts` (`at`) WHERE standing = 'recovered';--> statement-breakpoint
CREATE TABLE `sessions` (
	`harness` text NOT NULL,
	`id` text NOT NULL,
	`cwd` text,
	`project` text,
	`parent` text,
	`scripted` integer NOT NULL,
	`model` text,
	`started_at` integer NOT NULL,
	`last_at` integer NOT NULL,
	`checkout` text,
	`transcribed_until` integer,
	PRIMARY KEY(`harness`, `id`)
);
--> statement-breakpoint
CREATE TABLE `sources` (
	`path` text PRIMARY KEY NOT NULL,
	`harness` text NOT NULL,
	`root` text NOT NULL,
	`stamp` text NOT NULL,
	`cursor` text,
	`problems` text NOT NULL,
	`read_at` integer NOT NULL,
	`version` integer DEFAULT 0 NOT NULL,
	`yielded` text DEFAULT 'nothing' NOT NULL,
	`sessions` text DEFAULT '[]' NOT NULL,
	`left_out` text DEFAULT '[]' NOT NULL
);
--> statement-breakpoint
-- Written by hand: Drizzle has no virtual tables. Rows are added in bulk (db/search-index.ts), which is much faster than a trigger.
CREATE VIRTUAL TABLE `prompt_words` USING fts5(text, content='', contentless_delete=1, detail=none, tokenize='unicode61 remove_diacritics 2');--> statement-breakpoint
CREATE TRIGGER `prompt_words_delete` AFTER DELETE ON `prompts` BEGIN DELETE FROM `prompt_words` WHERE rowid = old.seq; END;
