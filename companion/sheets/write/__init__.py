"""From a game to a PDF, a workbook or CSV."""
