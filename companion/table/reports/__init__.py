"""What goes into each report, as blocks and as JSON; and `pdf.py`, which draws any report on paper."""
