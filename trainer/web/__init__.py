"""Serving the app to browsers: a server that checks who comes, and one app process for each of them."""
