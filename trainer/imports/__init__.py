"""Class lists and answer logs, on one table reader."""
