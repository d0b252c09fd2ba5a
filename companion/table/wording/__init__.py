"""The sentences that every front end shows."""
