#!/usr/bin/env bash
# For `snakemake --sdm conda`. ./run takes the model from english.yaml instead.
python -m spacy download en_core_web_sm
