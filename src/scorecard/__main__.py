"""`python -m scorecard`"""

import sys

if not sys.flags.safe_path:
    del sys.path[0]  # `-m` puts the current folder there, and nothing may be imported from the analysed tree

from scorecard.cli import main

sys.exit(main())
