"""Sittings: a game or lesson joined to its questions and saved step by step. No screens."""
