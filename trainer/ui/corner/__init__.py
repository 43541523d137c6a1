"""The grown-ups' corner: ordinary Textual screens, thin over the logic that the commands use too."""
