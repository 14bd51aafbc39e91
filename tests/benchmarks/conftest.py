collect_ignore = ["baselines"]  # scripts, which run when imported
