# The GPU ladders.
