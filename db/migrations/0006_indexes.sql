CREATE INDEX `events_rare` ON `events` (`type`) WHERE type = 'denial' or type = 'skill';--> statement-breakpoint
CREATE INDEX `sources_root` ON `sources` (`harness`,`root`);