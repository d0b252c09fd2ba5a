"""The one way in for sheets, photos, records and tables of results. Start at `plan.py`."""
