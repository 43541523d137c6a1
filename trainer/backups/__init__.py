"""Backups, restoring them, and recovering a damaged store."""
