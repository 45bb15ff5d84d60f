"""The fast path of mutation testing: a pytest plugin that judges mutants in forked processes."""
