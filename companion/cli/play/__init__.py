"""Sitting at the table: the prompt, piped lines and the screen."""
