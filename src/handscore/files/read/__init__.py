"""Reading tables, with one module per format."""
