"""One small module for each format. Each has `write(report) -> bytes`."""
