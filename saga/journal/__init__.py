"""Records, the fold, values, group commit and the stores."""
