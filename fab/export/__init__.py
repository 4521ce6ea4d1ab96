"""Writers of the files that get cut or printed."""
