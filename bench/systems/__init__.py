"""What is compared. Each module has `opened(url)`, which gives a function that runs one saga."""
