"""Parts at their true size in, sheets that are ready to cut out."""
