"""One model of a table, and its drawing as text and as SVG."""
