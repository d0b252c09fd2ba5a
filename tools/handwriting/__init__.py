"""Made-up handwriting, and the training of the network that reads a cell."""
