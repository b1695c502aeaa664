"""The typed model of a run's settings. `root.Settings` is the whole, and config/config.yaml has its defaults."""
