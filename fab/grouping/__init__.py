"""Grouping faces into regions that are as nearly equally likely as they can be."""
