"""Thin routes: pages, the JSON API, the socket, and their guards."""
