"""The stage behind a web page, which paints what it is sent. Nothing here needs Textual."""
