"""From a picture to a written sheet."""
