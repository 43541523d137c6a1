"""What a teacher, artist or translator edits, with its schemas."""
