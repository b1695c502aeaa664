import sys

from verbspace.cli import main

sys.exit(main())
