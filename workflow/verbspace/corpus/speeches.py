"""The State of the Union speeches of nltk_data as a table, for the tutorial: `python -m verbspace.corpus.speeches`."""

import csv
import sys

from verbspace.corpus import nltk_data

DEMOCRATS = {"Truman", "Kennedy", "Johnson", "Carter", "Clinton"}


def main() -> None:
    table = csv.writer(sys.stdout)
    table.writerow(["year", "president", "party", "text"])
    for path in sorted((nltk_data.fetch() / "state_union").glob("*.txt")):
        year, president, *_ = path.stem.split("-")
        party = "Democratic" if president in DEMOCRATS else "Republican"
        table.writerow([year, president, party, path.read_text("latin-1")])


if __name__ == "__main__":
    main()
