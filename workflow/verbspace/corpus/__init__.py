"""From the user's files to shards."""
