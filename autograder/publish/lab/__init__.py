"""JupyterLab as the course starts it. The pupils' pack holds a copy, so of ours this uses only `language`."""
