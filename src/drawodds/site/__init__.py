"""The page as plain files for any static host, with this package running on Pyodide."""
