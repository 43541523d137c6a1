"""Reports for parents and teachers: one model, and a small writer for each format."""
