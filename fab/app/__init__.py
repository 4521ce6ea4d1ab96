"""The browser app: the server behind `fab app`, and its page in `static/`."""
