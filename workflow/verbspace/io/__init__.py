"""Files, downloads and processes. Nothing here knows what a verb is."""
