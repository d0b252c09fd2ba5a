"""Putting slips right. Each correction is worked out in full, and put to the referee, before it is saved."""
