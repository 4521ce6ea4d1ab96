"""The door for a browser: `fab app`."""
