# Tests of finding, resuming and pruning recordings.
