"""What goes out to people: the lessons, the pack, the site, JupyterLab and the demo."""
