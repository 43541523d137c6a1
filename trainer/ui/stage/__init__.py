"""The children's side of the app: one screen that draws on a canvas and follows a script of steps."""
