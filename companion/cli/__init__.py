"""The commands, the prompt and the drawing. Nothing else prints."""
