-- Plans were read without the edits below their front matter, so each is read again.
DELETE FROM `record_files` WHERE `path` LIKE '%.md';
