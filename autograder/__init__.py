"""The teacher's side: intake, worker, gradebook, reports and the command line."""
