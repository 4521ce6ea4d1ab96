"""Configs: YAML, the kinds of value, specs and their schemas."""
