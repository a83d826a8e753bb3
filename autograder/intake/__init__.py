"""From whatever a teacher downloaded to pupils and their work: unpack, name, recognise, merge."""
