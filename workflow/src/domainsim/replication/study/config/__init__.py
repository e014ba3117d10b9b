"""The models of the settings, a file for each block, so that an edit reruns only what reads that block."""
