"""The statistics behind Statistical Learning Lab: pure functions on arrays and frames, one module per idea."""
