"""Reports a change that weakens the gate itself. Hooks import `directives` alone, so nothing is imported here."""
