-- Children and settings refer to a class by its id, so that nothing stays behind with an old name.
--
-- `enrolled_by` says which store owns a child's or a class's name, settings and tasks: 'here', another store's id,
-- 'elsewhere' for a store without an id, or '' if it is not known. Earlier formats did not record it, but a store
-- that has printed homework letters is a school's.
ALTER TABLE classes ADD COLUMN enrolled_by TEXT NOT NULL DEFAULT '';
-- Format 1 kept the settings of a class that its last child had left.
INSERT INTO classes
    SELECT DISTINCT owner, 'emptied-' || owner, UPPER(owner), 0, 0, 0, '' FROM settings
    WHERE scope = 'class' AND value IS NOT NULL AND owner <> '' AND owner NOT IN (SELECT class_key FROM classes);
UPDATE classes SET enrolled_by = COALESCE((SELECT 'here' FROM house WHERE key = 'site-link'), '');

CREATE TABLE learners_3 (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    name_changed BIGINT NOT NULL,
    class_id TEXT,
    class_changed BIGINT NOT NULL,
    school_id TEXT,
    pig INTEGER NOT NULL,
    created BIGINT NOT NULL,
    enrolled_by TEXT NOT NULL
);
INSERT INTO learners_3
    SELECT learners.id, learners.name, name_key, learners.name_changed, classes.id, class_changed, school_id, pig,
        created, COALESCE((SELECT 'here' FROM house WHERE key = 'site-link'), '')
    FROM learners LEFT JOIN classes ON classes.class_key = learners.class_key;
DROP TABLE learners;
ALTER TABLE learners_3 RENAME TO learners;
CREATE INDEX learners_by_name ON learners (name_key);
CREATE INDEX learners_by_class ON learners (class_id);

-- `owner` is a child's id or a class's. A value that was `received` from the enrolling store stands beside the one
-- chosen here, so that neither replaces the other. An `inherited` one came with a move, or from an earlier format.
CREATE TABLE settings_3 (
    scope TEXT NOT NULL,
    owner TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT,
    changed BIGINT NOT NULL,
    received INTEGER NOT NULL,
    inherited INTEGER NOT NULL,
    PRIMARY KEY (scope, owner, key, received)
);
INSERT INTO settings_3 SELECT scope, owner, key, value, changed, 0, 1 FROM settings WHERE scope = 'learner';
INSERT INTO settings_3
    SELECT scope, classes.id, key, value, changed, 0, 1 FROM settings JOIN classes ON class_key = owner
    WHERE scope = 'class';
DROP TABLE settings;
ALTER TABLE settings_3 RENAME TO settings;

-- Marks the day of each child's last answer under the earlier rules, by which they keep the rewards they had earned.
INSERT INTO events
    SELECT 'earlier-rules-' || learner_id || '-' || day, learner_id, position, day, 'earlier-rules', '{}' FROM (
        SELECT answers.learner_id, answers.position, MAX(day) AS day
        FROM (SELECT learner_id, MAX(position) AS position FROM answers GROUP BY learner_id) AS latest
        JOIN answers ON answers.learner_id = latest.learner_id AND answers.position = latest.position
        GROUP BY answers.learner_id, answers.position
    ) AS marks;

-- A subtraction from more than 20 has a range of its own. If a space comes second in the question, its first number
-- has one digit or is the blank, and only a blank's answer can be over 20.
UPDATE answers SET number_range = 'take-from-100' WHERE number_range = 'take-away' AND CASE
    WHEN SUBSTR(question, 2, 1) = ' ' THEN expected > 20
    WHEN SUBSTR(question, 3, 1) = ' ' THEN CAST(SUBSTR(question, 1, 2) AS INTEGER) > 20
    ELSE TRUE
END;

-- A host looks many times a second for the steps that other processes make in games of many tablets.
CREATE INDEX sittings_shared ON sittings (changed) WHERE activity IN ('friends', 'board');
