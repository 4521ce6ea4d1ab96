"""Builds and tries the bundles: zips of fab with its own Python and libraries."""
