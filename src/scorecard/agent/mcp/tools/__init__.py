"""The tools. Each checks its paths, calls `scorecard.analysis`, and shortens the result."""
