-- A problem gets a code. Those stored so far are known by their wording.
UPDATE `sources` SET `problems` = (
  SELECT json_group_array(json_patch(json_object('reason', value), json_object('code', CASE
    WHEN value GLOB 'line [0-9]*' OR value GLOB '[0-9]* more line*' OR value GLOB 'a record*' THEN 'bad-line' END)))
  FROM json_each(`sources`.`problems`)
) WHERE `problems` <> '[]';--> statement-breakpoint
UPDATE `caches` SET `value` = json_set(`value`, '$.problems', json((
  SELECT json_group_array(json_patch(problem, json_object('code', CASE
    WHEN reason GLOB 'line [0-9]*' OR reason GLOB '[0-9]* more line*' OR reason GLOB 'a record*' THEN 'bad-line' END)))
  FROM (SELECT item.value AS problem, item.value ->> 'reason' AS reason FROM json_each(`caches`.`value`, '$.problems') AS item)
))) WHERE `name` = 'last-harvest';
