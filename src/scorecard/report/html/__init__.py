"""The HTML report: one file that makes no request."""

from scorecard.report.html.page import render

__all__ = ["render"]
