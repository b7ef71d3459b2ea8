-- Search reads the prompts themselves, since an index of words finds no part of one.
DROP TRIGGER `prompt_words_delete`;--> statement-breakpoint
DROP TABLE `prompt_words`;
