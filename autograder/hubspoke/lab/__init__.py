"""What lessons import: the client, tools, report types, figures and widgets."""
