"""From the bytes of a .csv, .xls, .xlsx or .ods file to its tabs of cells."""
