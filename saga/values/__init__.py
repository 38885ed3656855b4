"""Arguments, results and errors as JSON. No I/O."""
