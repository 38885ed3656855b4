"""A job carries out one effect of the guards: live, or from what the journal holds."""
