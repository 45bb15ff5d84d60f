"""Where a test pays most: the import graph, the call graph and the ranking. No gate reads any of it."""
