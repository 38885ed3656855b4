"""What users declare, and the guards that it compiles into. No I/O."""
