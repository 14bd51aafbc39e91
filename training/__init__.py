"""Makes what ships in solvers/data: the classifier of pictured letters, and how English is spelt."""
