"""A child's data as it travels between stores. Answers and events travel as their tables' rows."""

from typing import NamedTuple


class LearnerRow(NamedTuple):
    id: str
    name: str
    name_changed: int
    class_name: str | None
    class_changed: int
    school_id: str | None
    pig: int
    created: int


class DepartedRow(NamedTuple):
    id: str
    merged_into: str | None


class SettingRow(NamedTuple):
    scope: str
    owner: str
    key: str
    value: str | None  # JSON
    changed: int
