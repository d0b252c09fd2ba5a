"""Private. Reading and writing users' files safely, for records and sheets alike."""
