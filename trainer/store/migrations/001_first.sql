-- Plain SQL that SQLite and PostgreSQL both run. Ids are random text. A `changed` or `position` is
-- microseconds since 1970, raised above the one before it, so that order survives a clock that jumps.

CREATE TABLE learners (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    name_changed BIGINT NOT NULL,
    class_name TEXT,
    class_key TEXT NOT NULL,
    class_changed BIGINT NOT NULL,
    school_id TEXT,
    pig INTEGER NOT NULL,
    created BIGINT NOT NULL
);
CREATE INDEX learners_by_name ON learners (name_key);
CREATE INDEX learners_by_class ON learners (class_key);

-- All that is left of a removed child, or of one who was merged into another.
CREATE TABLE departed (
    id TEXT PRIMARY KEY,
    merged_into TEXT
);

-- `owner` is a child's id or a class's key. A cleared value stays as NULL, so that clearing also wins a merge.
CREATE TABLE settings (
    scope TEXT NOT NULL,
    owner TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT,
    changed BIGINT NOT NULL,
    PRIMARY KEY (scope, owner, key)
);

-- `trail` gains a random mark with every step. It shows whether one copy of a sitting continues another.
CREATE TABLE sittings (
    id TEXT PRIMARY KEY,
    activity TEXT NOT NULL,
    topic TEXT NOT NULL,
    state TEXT NOT NULL,
    trail TEXT NOT NULL,
    finished INTEGER NOT NULL,
    started BIGINT NOT NULL,
    changed BIGINT NOT NULL
);
CREATE INDEX sittings_by_start ON sittings (started);

-- `state` speaks of seats by number only, so a child is merged or removed here alone. Rivals have no row.
CREATE TABLE seats (
    sitting_id TEXT NOT NULL,
    seat INTEGER NOT NULL,
    learner_id TEXT NOT NULL,
    PRIMARY KEY (sitting_id, seat)
);
CREATE INDEX seats_by_learner ON seats (learner_id);

-- Here and in `events`, `id` has an index in place of a primary key, so that a large restore can build it last.
CREATE TABLE answers (
    id TEXT NOT NULL,
    learner_id TEXT NOT NULL,
    position BIGINT NOT NULL,
    at DOUBLE PRECISION NOT NULL,
    utc_offset INTEGER NOT NULL,
    day TEXT NOT NULL,
    activity TEXT NOT NULL,
    question TEXT NOT NULL,
    expected INTEGER NOT NULL,
    given INTEGER,
    number_range TEXT NOT NULL,
    mistake TEXT,
    helped INTEGER NOT NULL,
    mashed INTEGER NOT NULL,
    seconds DOUBLE PRECISION
);
-- A class that plays together shuffles its answers all over the table. With the columns that reports read
-- in the index, a child's year is read in one run.
CREATE UNIQUE INDEX answers_by_id ON answers (id);
CREATE INDEX answers_by_learner
    ON answers (learner_id, position, day, question, given, number_range, mistake, helped, mashed, seconds);

CREATE TABLE events (
    id TEXT NOT NULL,
    learner_id TEXT NOT NULL,
    position BIGINT NOT NULL,
    day TEXT NOT NULL,
    kind TEXT NOT NULL,
    details TEXT NOT NULL
);
CREATE UNIQUE INDEX events_by_id ON events (id);
CREATE INDEX events_by_learner ON events (learner_id, position);
CREATE INDEX events_by_kind ON events (learner_id, kind, day, details);
CREATE INDEX events_newest ON events (learner_id, kind, position);

-- What has been worked out from a child's answers up to `position`. Any row can be thrown away.
CREATE TABLE digests (
    learner_id TEXT PRIMARY KEY,
    position BIGINT NOT NULL,
    digest TEXT NOT NULL
);

-- What belongs to this store and to no child, such as the PIN's hash. Backups leave it out.
CREATE TABLE house (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
