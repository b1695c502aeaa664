"""Provenance: the manifest, and checks against it."""
