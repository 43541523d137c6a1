"""The stage as Textual paints it, in half-block pixels."""
