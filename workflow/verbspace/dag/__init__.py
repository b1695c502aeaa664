"""What the Snakefile needs to plan jobs and to know when they are stale."""
