"""The app in a browser: the page, a server that runs one app process for each tab, and the static `site`."""
