"""Advice: one turn solved exactly, and a learned value for the turns after it."""
