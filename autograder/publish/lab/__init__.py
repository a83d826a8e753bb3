"""JupyterLab as the course starts it. The pupils' pack holds a copy, so this uses nothing else of ours."""
