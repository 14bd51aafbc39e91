"""What a run shows: on the terminal, in timings.csv and in report.html. All of it comes from records."""
