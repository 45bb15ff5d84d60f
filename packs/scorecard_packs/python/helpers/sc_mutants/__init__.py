"""The fast path of mutation testing: collects the tests once, and judges mutants in forked processes."""
