"""Everything that pupils see, in ipywidgets and HTML."""
