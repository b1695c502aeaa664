"""The senses of each verb, as clusters of its clauses."""
