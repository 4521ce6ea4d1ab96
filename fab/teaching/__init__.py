"""Worksheets and boards, which several products share."""
