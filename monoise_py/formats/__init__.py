"""Files in and out, a format a module."""
