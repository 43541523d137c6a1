"""The app in a browser: the page, a host that runs every tab in one process, and the static `site`."""
