"""Runs the steps that packs describe."""
