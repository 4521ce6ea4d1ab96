"""The die as a 3D print: its numerals, colours, orientation and files."""
