ALTER TABLE `prompts` RENAME COLUMN `standing` TO `provenance`;--> statement-breakpoint
ALTER TABLE `events` RENAME COLUMN `standing` TO `provenance`;--> statement-breakpoint
UPDATE `sources` SET `yielded` = 'none-expected' WHERE `yielded` = 'aside';
