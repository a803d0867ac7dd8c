# The CPU ladders.
