"""Reading and writing users' files safely, and the dates in them, for records and sheets alike."""
