"""What the corpus and benchmark scripts share."""
