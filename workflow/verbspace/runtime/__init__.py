"""What the workflow needs around its steps: settings, fingerprints, locks, and Snakemake itself."""
