"""The measurements of `tactics.py`. Each takes a subject, and yields named figures."""
