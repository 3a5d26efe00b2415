"""The benchmark. It starts its own servers on loopback, and talks to nothing else."""
