"""From trees to verbs with their arguments."""
